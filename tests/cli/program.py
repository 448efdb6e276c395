"""Runs the built program as a user would, in a scratch folder and without a display."""
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from fnmatch import fnmatchcase
from pathlib import Path

BUILD = Path(os.environ["SIMROB_BUILD_DIR"]).absolute()
WINDOWS = (BUILD / "bin/simrob.exe").exists()
WINDOWS_TESTS = Path(__file__).resolve().parents[1] / "windows"
UNDER_WINE = WINDOWS and sys.platform == "linux"  # the program is, and these tests are not
SIMROB = str(WINDOWS_TESTS / "simrob" if UNDER_WINE else BUILD / "bin/simrob")
LINUX_ONLY = [line for line in (WINDOWS_TESTS / "linux_only.txt").read_text().splitlines() if line[:1] not in "#"]
SEPARATOR = "\\" if WINDOWS else "/"
SO = ".dll" if WINDOWS else ".so"
PROBE = str(BUILD / f"tests/plugins/probe{SO}")
INTERRUPTED = 0xC000013A % 256 if WINDOWS else -signal.SIGINT  # the status after Ctrl-C
LOCAL_LINK = "tcp:0" if WINDOWS else "pty"
SDK_HEADERS = Path(__file__).resolve().parents[2] / "sdk/include"
HAS_RAPTOR = "RAPTOR_FOUND:INTERNAL=1" in (BUILD / "CMakeCache.txt").read_text()
SANITIZED = "SIMROB_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()


def compile_plugin(source, plugin, *options):
    compiler = "gcc" if source.suffix == ".c" else "g++" if UNDER_WINE else "c++"
    if UNDER_WINE:
        compiler = f"x86_64-w64-mingw32-{compiler}-posix"
    options += ("-static",) * WINDOWS
    subprocess.run([compiler, "-shared", "-fPIC", "-I", SDK_HEADERS, source, "-o", plugin, *options], check=True)


def command_for(arguments):
    needs_trust = WINDOWS and arguments[:1] in [("grade",), ("check",)]
    return [SIMROB, *arguments] + ["--no-sandbox"] * needs_trust


def words_of(command):
    return shlex.split(command.replace("\\", "/") if WINDOWS else command)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("it did not happen")
        time.sleep(0.02)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        if WINDOWS and any(fnmatchcase(self.id(), pattern) for pattern in LINUX_ONLY):
            self.skipTest("it is for Linux only")
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        if not UNDER_WINE:
            self.environment["SIMROB_PYTHON"] = sys.executable

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return name

    def simrob(self, *arguments, status=0):
        finished = subprocess.run(command_for(arguments), cwd=self.folder, env=self.environment,
                                  capture_output=True, text=True, timeout=1200 if SANITIZED or WINDOWS else 120)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished

    def json(self, *arguments, status=0):
        return json.loads(self.simrob(*arguments, "--json", status=status).stdout, parse_constant=self.fail)

    def start(self, *arguments, **options):
        """In the background, with its output in the files `out` and `err`."""
        with open(self.folder / "out", "w") as out, open(self.folder / "err", "w") as err:
            process = subprocess.Popen(command_for(arguments), cwd=self.folder, env=self.environment,
                                       stdout=out, stderr=err, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def read(self, name):
        return (self.folder / name.replace(SEPARATOR, "/")).read_text()
