"""Runs the built program as a user would, in a scratch folder and without a display."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["SIMROB_BUILD_DIR"])
SIMROB = str(BUILD / "bin/simrob")
PROBE = str(BUILD / "tests/plugins/probe.so")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return name

    def simrob(self, *arguments, status=0):
        finished = subprocess.run([SIMROB, *arguments], cwd=self.folder, env=self.environment, capture_output=True,
                                  text=True, timeout=120)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished

    def json(self, *arguments, status=0):
        return json.loads(self.simrob(*arguments, "--json", status=status).stdout, parse_constant=self.fail)
