"""Builds and runs the code and commands that the README and the manual show."""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SIMROB_BUILD_DIR"])


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


class Manual(unittest.TestCase):
    def test_every_example_works(self):
        """A block whose first line is a comment with a file name is saved; `sh` blocks run, in order."""
        commands = 0
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                (folder / "build").symlink_to(BUILD)
                (folder / "sdk").symlink_to(ROOT / "sdk")
                for language, text in blocks(page):
                    if name := re.match(r"(?:#|//|/\*|<!--) (\w+\.\w+)\b", text):
                        (folder / name[1]).write_text(text)
                    for line in text.splitlines() if language == "sh" else []:
                        commands += self.run_command(line, folder)
        self.assertGreater(commands, 10)

    def run_command(self, line, folder):
        words = shlex.split(line, comments=True)
        if not words or words[0] not in ("build/bin/simrob", "cc", "c++") or "--screenshot" in words:
            return 0
        if words[0] != "build/bin/simrob":
            words += ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        finished = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True, timeout=120)
        self.assertEqual(finished.returncode, 0, f"{line}\n{finished.stdout}{finished.stderr}")
        return 1
