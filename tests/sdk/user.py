"""Runs commands as a user would, in a scratch folder and without a display."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SIMROB_BUILD_DIR"])
SIMROB = BUILD / "bin/simrob"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]


class UserTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        self.environment.update(CFLAGS=" ".join(WARNINGS), CXXFLAGS=" ".join(WARNINGS))

    def call(self, *words, status=0):
        finished = subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True, text=True,
                                  timeout=120)
        self.assertEqual(finished.returncode, status, f"{words}\n{finished.stdout}{finished.stderr}")
        return finished

    def json(self, *words):
        return json.loads(self.call(*words, "--json").stdout)
