"""A Python controller's error report must quote the part of the line that failed. It needs no built program."""
import random
import sys
import tempfile
import traceback
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "sdk/python"))
from simrob._traceback import describe_frames, describe_syntax_error, remember_source  # noqa: E402

needs_columns = unittest.skipIf(sys.version_info < (3, 11), "earlier Pythons keep no columns")


class Traceback(unittest.TestCase):
    def report(self, source, on_disk=None):
        """The lines of the report, when `source` is loaded and its `step` is called with an empty dictionary."""
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "my.py")
            file.write_bytes((on_disk or source).encode())
            remember_source(str(file), source.encode())
            names = {}
            try:
                exec(compile(source.encode(), str(file), "exec"), names)
                names["step"]({})
            except SyntaxError as error:
                return describe_syntax_error(error).splitlines()
            except KeyError as error:
                return describe_frames(traceback.extract_tb(error.__traceback__.tb_next)).splitlines()
        self.fail("it raised nothing")

    @needs_columns
    def test_the_failing_part_is_quoted_whatever_surrounds_it(self):
        pick = random.Random(1).choice
        for _ in range(200):
            part = pick(["seen['front']", "seen['距離']", "seen[\t1 ]"])
            line = "x =" + pick([" ", "\t"]) + pick(["", "'é' + ", "'速度' + "]) + part + pick(["", " + 2", "  # ü"])
            indent, padding, end = pick([" ", "    ", "\t"]), pick(["", "      ", "\t"]), pick(["\n", "\r\n"])
            source = pick(["", "\ufeff", "\f"]) + f"def step(seen):{end}{indent}{line}{padding}" + pick(["", end])
            self.assertEqual(self.report(source)[-2:], [f"    {line}", f"  The error is in: {part}"], repr(source))

    @needs_columns
    def test_it_quotes_what_ran_and_not_a_later_edit(self):
        report = self.report("def step(seen):\n    x = seen[0] + 1\n", on_disk="# new\ndef step(seen):\n    pass\n")
        self.assertEqual(report[-2:], ["    x = seen[0] + 1", "  The error is in: seen[0]"])

    def test_a_whole_line_or_several_lines_are_not_quoted_again(self):
        for body in ("seen[0]", "seen[0]  # a comment", "x = seen[\n0]"):
            self.assertEqual(self.report(f"def step(seen):\n    {body}\n")[-1], "    " + body.split("\n")[0])

    def test_a_syntax_error_is_placed_in_words(self):
        for source, last_line in [("def step(seen):\n\tx = 1 +* 2\n", "  The error starts at: * 2"),
                                  ("def step(seen)  \n", "  The error is at the end of that line"),
                                  ("x = 'ééé' +* 2\n", "    x = 'ééé' +* 2"),
                                  ("def step(seen):\nx = 1\n", "    x = 1")]:
            self.assertEqual(self.report(source)[-1], last_line)
