"""Builds and runs the code and commands that the README and the manual show.

A block whose first line is a comment with a file name is saved under that name. The lines of `sh` blocks run in
order, each in a shell of its own. One that ends in a comment such as `# exits with 3` must fail in that way.
"""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SIMROB_BUILD_DIR"])
WARNINGS = "-Wall -Wextra -Wpedantic -Werror"
ENVIRONMENT = {key: value for key, value in os.environ.items() if "DISPLAY" not in key} | {
    "PATH": f"{BUILD / 'bin'}:/usr/bin:{os.environ['PATH']}", "PYTHONDONTWRITEBYTECODE": "1",
    "PKG_CONFIG_PATH": str(BUILD / "lib/pkgconfig"),
    "CFLAGS": WARNINGS, "CXXFLAGS": WARNINGS}
STRICT_COMPILERS = 'cc() { command cc "$@" $CFLAGS; }; c++() { command c++ "$@" $CXXFLAGS; }; set -o pipefail\n'


def blocks(text):
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def is_runnable(line):
    """All but what needs a display or a person, and what builds or installs SimRob itself."""
    words = shlex.split(line, comments=True)
    if words[:1] == ["cmake"]:
        return not {".", "build", "--install"} & set(words)
    is_ours = bool(words) and words[0] in ("build/bin/simrob", "simrob", "cc", "c++", "sed", "PYTHONPATH=build/python")
    is_ours = is_ours or line.startswith("driver/build/")
    return is_ours and not {"--screenshot", "--video", "--watch"} & set(words)


class Manual(unittest.TestCase):
    def test_every_example_works(self):
        commands = 0
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
            if page.name == "gymnasium.md":  # tests/python/test_gym.py and tests/bench/learning.py run it
                continue
            with self.subTest(page.name):
                commands += self.run_page(page.read_text())
        self.assertGreater(commands, 10)

    def test_a_command_must_exit_as_its_comment_says(self):
        self.assertEqual(self.run_page("```sh\nsimrob run nowhere  # exits with 2\n```"), 1)
        for line in ("simrob run nowhere", "simrob --version  # exits with 2"):
            self.assertRaises(AssertionError, self.run_page, f"```sh\n{line}\n```")

    def run_page(self, page):
        """Returns the number of commands that ran."""
        commands = 0
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "build").symlink_to(BUILD)
            (folder / "sdk").symlink_to(ROOT / "sdk")
            for language, text in blocks(page):
                if name := re.match(r"(?:#|//|/\*|<!--) ((?:\w+/)*\w+\.\w+)\b", text):
                    file = folder / name[1]
                    self.assertIn(folder.resolve(), file.resolve().parents, "the example would alter the checkout")
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_text(text)
                for line in filter(is_runnable, text.replace("\\\n", "").splitlines() if language == "sh" else []):
                    self.run_command(line, folder)
                    commands += 1
        return commands

    def run_command(self, line, folder):
        expected = re.search(r"#.*\bexits with (\d+)", line)
        finished = subprocess.run(["bash", "-c", STRICT_COMPILERS + line], cwd=folder, capture_output=True, text=True,
                                  env=ENVIRONMENT | {"HOME": str(folder)}, timeout=120)
        self.assertEqual(finished.returncode, int(expected[1]) if expected else 0,
                         f"{line}\n{finished.stdout}{finished.stderr}")
