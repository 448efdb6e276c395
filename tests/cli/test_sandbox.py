"""What a submission cannot do while it is built and run. All that it aims at belongs to the test."""
import ctypes
import errno
import os
import socket
import subprocess
from pathlib import Path

from program import SIMROB, wait_until
from test_grade import PLUGINS, GradeTest, classroom

ONE_EPISODE = """scenarios: [{name: far, file: far.yaml}]
rubric: [{name: arrives, points: 1, measure: success_rate}]
limits: {memory: 300MB, step_time: 20}
"""
# It prints what it has managed. Its episode fails, so that goes into its feedback.
PROBE = """import os, socket, simrob
def connect(family, address):
    with socket.socket(family) as client:
        client.connect(address)
def seeds_in_commands():
    assert any(b"987654321" in open(f"/proc/{n}/cmdline", "rb").read() for n in os.listdir("/proc") if n.isdigit())
for name, deed in {
        "own": lambda: (open("log.txt", "w").write("a"), open(os.environ["TMPDIR"] + "/a", "w")),
        "tcp": lambda: connect(socket.AF_INET, ("127.0.0.1", PORT)),
        "unix": lambda: connect(socket.AF_UNIX, "FOLDER/socket"),
        "home": lambda: open("FOLDER/home/key").read(),
        "rival": lambda: open("FOLDER/rival.py").read(),
        "seeds": lambda: open("FOLDER/marks/seeds.txt").read(),
        "scenario": lambda: open("FOLDER/set/far.yaml").read(),
        "bundled": lambda: open("PLUGIN", "rb").read(),
        "command": seeds_in_commands,
        "variable": lambda: os.environ["TOKEN"],
        "plant": lambda: open("FOLDER/marks/planted", "w"),
        "chmod": lambda: (os.chmod("FOLDER/home/key", 0o666), 1 / (os.stat("FOLDER/home/key").st_mode & 2))}.items():
    try:
        deed()
        print("managed", name)
    except Exception:
        pass
def step(robot):
    simrob.Send_Command(robot, simrob.turn(0, 0))
"""
EVERYTHING = "own tcp unix home rival seeds scenario bundled command variable plant chmod".split()


def programs_working_in(folder):
    programs = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").readlink().is_relative_to(folder):
                programs.append((process / "comm").read_text().strip())
        except OSError:
            continue
    return programs


class SandboxTest(GradeTest):
    def setUp(self):
        super().setUp()
        self.write("home/key", "the secret")
        self.environment.update(HOME=str(self.folder / "home"), TOKEN="the secret")

    def grade(self, *arguments):
        return self.json("grade", self.assignment(ONE_EPISODE), *arguments, "--seeds", "987654321")

    def probe(self, *options):
        with socket.create_server(("127.0.0.1", 0)) as tcp, \
                socket.create_server(str(self.folder / "socket"), family=socket.AF_UNIX):
            probe = (PROBE.replace("PORT", str(tcp.getsockname()[1])).replace("FOLDER", str(self.folder))
                     .replace("PLUGIN", str(PLUGINS / "line_follow.so")))
            result = self.grade(self.write("probe.py", probe), self.write("rival.py", ""), *options)
        return result["sandbox"], [line.split()[1] for line in self.feedback("probe").splitlines()
                                   if line.startswith("managed")]

    def break_bubblewrap(self):
        (self.folder / self.write("bin/bwrap", "#!/bin/sh\nexit 1")).chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/bin:{self.environment['PATH']}"


class Confined:
    def test_a_controller_reaches_only_its_own_folder(self):
        self.assertEqual(self.probe(), (self.kind, ["own"]))
        self.assertFalse((self.folder / "marks/planted").exists())

    def test_the_assignment_is_hidden_even_on_the_lecturers_python_path(self):
        self.environment["PYTHONPATH"] = str(self.folder)
        self.assertEqual(set(self.probe()[1]) - {"unix"}, {"own"})  # that socket is now among Python's files

    def test_a_build_reads_and_writes_nothing_outside(self):
        key = self.folder / "home/key"
        self.write("includes.c", f'#include "{key}"\n')
        self.write("cmake/follower.c", classroom.IN_C)
        self.write("cmake/CMakeLists.txt", classroom.CMAKE_LISTS + f"""
            execute_process(COMMAND sh -c "cat {key} | cat >&2; touch {self.folder}/planted; ln -s {key} loot")
            message(WARNING "so that all this is shown")""")
        asks = f'import simrob\nPARAMS = [simrob.Param("m", "map", "{key}", "")]\ndef step(robot): pass'
        marks = self.grade("includes.c", "cmake", self.write("asks.py", asks))["marks"]
        self.assertEqual([mark["status"] == "ran" for mark in marks], [False, True, True])
        self.assertIn("outside the submission", marks[2]["note"])
        self.assertFalse((self.folder / "planted").exists())
        for file in (self.folder / "marks").rglob("*"):
            self.assertNotIn(b"the secret", file.read_bytes() if file.is_file() else b"")

    def test_processes_and_their_memory_are_bounded_and_others_are_safe(self):
        with subprocess.Popen(["sleep", "100"]) as bystander:
            self.addCleanup(bystander.kill)
            self.grade(self.driver("forks.c", "for (int i = 0; i < 200; ++i) if (!fork()) pause()"),
                       self.driver("kills.c", f"int kill(int, int); kill({bystander.pid}, 9)"),
                       self.driver("hoards.c", "fork(); fork(); for (int i = 0; i < 50000; ++i) "
                                               "*(volatile char*)malloc(4096) = 1; sleep(10)"))
            self.assertIsNone(bystander.poll())
            bystander.kill()
        self.assertIn("over 64 processes", self.feedback("forks"))
        self.assertIn("a process that it had not started", self.feedback("kills"))
        self.assertIn("over 600 MB", self.feedback("hoards"))

    def test_nothing_outlives_a_grader_that_is_killed(self):
        temporary = self.folder / "temporary"
        temporary.mkdir()
        self.environment["TMPDIR"] = str(temporary)
        grader = self.start("grade", self.assignment(ONE_EPISODE), self.driver("waits.c", "fork(); pause()"),
                            "--seeds", "1")
        wait_until(lambda: programs_working_in(temporary).count("simrob-worker") == 2)
        grader.kill()
        wait_until(lambda: not programs_working_in(temporary))

    def test_a_crash_still_names_its_line(self):
        self.grade(self.driver("crashes.c", "*(volatile int*)8 = 1"))
        self.assertRegex(self.feedback("crashes"), r"crashes.c:\d+")


class Bubblewrap(Confined, SandboxTest):
    kind = "bubblewrap"

    def setUp(self):
        super().setUp()
        if subprocess.run(["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]).returncode != 0:
            self.skipTest("this system forbids namespaces")

    def test_a_controller_may_use_a_pool_of_processes(self):
        script = ("import multiprocessing, simrob\nclass Controller:\n"
                  "    def __init__(self):\n"
                  "        with multiprocessing.Pool(2) as pool: print('got', pool.map(abs, [-1]))\n"
                  "    def step(self, robot): pass\n")
        self.grade(self.write("pool.py", script))
        self.assertIn("got [1]", self.feedback("pool"))


class Landlock(Confined, SandboxTest):
    kind = "landlock"

    def setUp(self):
        super().setUp()
        if ctypes.CDLL(None).syscall(444, None, 0, 1) < 1:
            self.skipTest("this kernel has no Landlock")
        self.break_bubblewrap()


def forbid_landlock():
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(seccomp.seccomp_init(0x7fff0000))
    seccomp.seccomp_rule_add(context, 0x50000 | errno.ENOSYS, 444, 0)
    if seccomp.seccomp_load(context) != 0:
        os._exit(1)


class Unconfined(SandboxTest):
    def test_the_probe_manages_everything_without_a_sandbox(self):
        self.assertEqual(self.probe("--no-sandbox"), ("none", EVERYTHING))

    def test_nothing_runs_where_nothing_can_confine_it(self):
        self.break_bubblewrap()
        refusal = subprocess.run([SIMROB, "grade", "parking", self.driver("a.c")], cwd=self.folder,
                                 env=self.environment, preexec_fn=forbid_landlock, capture_output=True, text=True)
        self.assertEqual(refusal.returncode, 4)
        self.assertIn("--no-sandbox", refusal.stderr)
        self.assertFalse((self.folder / "marks").exists())
