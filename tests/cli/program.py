"""Runs the built program as a user would, in a scratch folder and without a display."""
import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

BUILD = Path(os.environ["SIMROB_BUILD_DIR"])
SIMROB = str(BUILD / "bin/simrob")
PROBE = str(BUILD / "tests/plugins/probe.so")
SDK_HEADERS = Path(__file__).resolve().parents[2] / "sdk/include"
SANITIZED = "SIMROB_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()


def compile_plugin(source, plugin, *options):
    compiler = "cc" if source.suffix == ".c" else "c++"
    subprocess.run([compiler, "-shared", "-fPIC", "-I", SDK_HEADERS, source, "-o", plugin, *options], check=True)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("it did not happen")
        time.sleep(0.02)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        self.environment["SIMROB_PYTHON"] = sys.executable

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return name

    def simrob(self, *arguments, status=0):
        finished = subprocess.run([SIMROB, *arguments], cwd=self.folder, env=self.environment, capture_output=True,
                                  text=True, timeout=1200 if SANITIZED else 120)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished

    def json(self, *arguments, status=0):
        return json.loads(self.simrob(*arguments, "--json", status=status).stdout, parse_constant=self.fail)

    def start(self, *arguments, **options):
        """In the background, with its output in the files `out` and `err`."""
        with open(self.folder / "out", "w") as out, open(self.folder / "err", "w") as err:
            process = subprocess.Popen([SIMROB, *arguments], cwd=self.folder, env=self.environment, stdout=out,
                                       stderr=err, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def read(self, name):
        return (self.folder / name).read_text()
