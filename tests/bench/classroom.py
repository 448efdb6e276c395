#!/usr/bin/env python3
"""Makes a class of good and broken submissions whose right marks are known, grades it in one command, and checks it.

    tests/bench/classroom.py [--size 200] [--seeds 101..110] [-j N] [--load N] [--keep FOLDER]

The kinds are handed in as plain files, then in a zip from Moodle, then in one from Canvas, and so on in turn. With
--load, the class is graded again beside so many busy processes for each core, and must get the same marks.
"""
import argparse
import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
ASSIGNMENT = ROOT / "assignments/line_following"
IN_C = (ROOT / "tests/cli/submissions/line_follower.c").read_text()
IN_PYTHON = (ROOT / "tests/cli/submissions/line_follower.py").read_text()
IN_CPP = (ROOT / "plugins/line_follow/line_follow.cpp").read_text()
STARTER = {language: (ROOT / f"sdk/templates/{language}/controller.{extension}").read_text()
           for language, extension in (("python", "py"), ("c", "c"), ("cpp", "cpp"))}
PID = "import simrob\n\nclass Pid:\n    def step(self, error):\n        return 35 * error\n\n"
WITH_PID = IN_PYTHON.replace("35 * (", "Pid().step(")
READS_PACE = 'FILE* f = fopen("pace.txt", "r"); fscanf(f, "%lf", &speed); fclose(f)'
CMAKE_LISTS = """cmake_minimum_required(VERSION 3.22)
project(follower C)
find_package(SimRob REQUIRED)
simrob_add_controller(follower follower.c)
"""

Files = Mapping[str, str | bytes]


@dataclass(frozen=True)
class Kind:
    """A kind of submission. The first part of its files' paths is what is handed in."""
    files: Files
    points: float | None = 0
    status: str = "ran"
    says: str = ""  # in its feedback
    within: float = 0  # points
    is_slow: bool = False


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def c_with(statements: str) -> str:
    return f"#define EACH_STEP {statements}\n{IN_C}"


def python_with(statement: str) -> str:
    return f"{IN_PYTHON}        {statement}\n"


def anticlockwise_share(program: Path, seeds: list[int]) -> float:
    """Read from the worlds that the seeds draw, without running anything."""
    starts = [json.loads(subprocess.check_output([program, "inspect", ASSIGNMENT / "track.yaml", "--json", "--seed",
                                                  str(seed)]))["robots"][0] for seed in seeds]
    return sum(float(start["yaw"]) > 0 for start in starts) / len(seeds)


def all_kinds(program: Path, seeds: list[int]) -> list[Kind]:
    plugin = (program.parents[1] / "lib/simrob/plugins/line_follow.so").read_bytes()
    stale_build: Files = {"build/CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=/gone", "build/follower.so": "stale"}
    project: Files = {"CMakeLists.txt": CMAKE_LISTS, "follower.c": IN_C, **stale_build}
    heading = 'simrob_reading(robot, "odometry")->values[SIMROB_ODOMETRY_YAW]'
    return [
        # Right, in every form.
        Kind({"in_c.c": IN_C}, 100),
        Kind({"in_cpp.cpp": IN_CPP}, 100),
        Kind({"in_python.py": IN_PYTHON}, 100),
        Kind({"=it's $odd, <named> & é.py": IN_PYTHON}, 100),
        Kind({"loose/src/main.c": c_with("speed = pace()").replace("static int32_t", '#include "pace.h"\nstatic int'),
              "loose/include/pace.h": "double pace(void);", "loose/src/pace.c": "double pace(void) { return 0.09; }",
              "loose/plot.py": "import plotting"}, 100),
        Kind({"modules/follow.py": IN_PYTHON.replace("SPEED = 0.09", "from pace import SPEED"),
              "modules/pace.py": "SPEED = 0.09"}, 100),
        Kind({f"project/{name}": content for name, content in project.items()}, 100),
        Kind({"zipped_project.zip": zipped({f"top/work/{name}": content for name, content in project.items()})}, 100),
        Kind({"from_a_mac.zip": zipped({"é/main.c": IN_C, "__MACOSX/é/._main.c": b"\0\5\26\7"})}, 100),
        Kind({"from_windows/WORK.ZIP": zipped({"My Work\\MAIN.C": IN_C.replace("\n", "\r\n")})}, 100),
        Kind({"chatters.c": c_with(r'printf("{\"outcome\": \"failure\"}%9000s\n", "")')}, 100),
        Kind({"two_gigabytes.c": c_with("static char text[1 << 19]; fwrite(text, 1, sizeof text, stdout)")}, 100,
             is_slow=True),
        Kind({"thinks.c": c_with("for (volatile int i = 0; i < 3000000; ++i) continue")}, 100, is_slow=True),
        Kind({"starter/controller.py": STARTER["python"], "starter/mine.py": IN_PYTHON}, 100, says="ran: mine.py"),
        Kind({"c_starter/controller.c": STARTER["c"].replace("\n", "\r\n"), "c_starter/mine.py": IN_PYTHON,
              "c_starter/CMakeLists.txt": CMAKE_LISTS.replace("follower.c", "controller.c")}, 100),
        Kind({"cpp_starter/controller.cpp": STARTER["cpp"], "cpp_starter/mine.c": IN_C}, 100),
        Kind({"helper_module/main.py": "from pid import Pid\n" + WITH_PID, "helper_module/pid.py": PID}, 100),
        Kind({"helper_class.py": PID + WITH_PID}, 100),
        Kind({"helper_function.py": "def step(x):\n    return float(x > 0)\n" + IN_PYTHON}, 100),
        Kind({"data/follow.py": IN_PYTHON.replace("0.09", "float(open('pace.txt').read())"), "data/pace.txt": "0.09"},
             100),
        Kind({"c_data/src/main.c": c_with(READS_PACE),
              "c_data/src/try.c": "#include <absent.h>\nint main(void) {}", "c_data/pace.txt": "0.09"}, 100),
        Kind({"report/code.zip": zipped({"work/main.py": IN_PYTHON}), "report/Report.pdf": "%PDF-1.4"}, 100),
        Kind({"backup/main.py": IN_PYTHON, "backup/old.zip": zipped({"main.py": python_with("1 / 0")})}, 100),
        Kind({"base_class.py": "class Controller:\n    def step(self, robot):\n        raise NotImplementedError\n"
              + IN_PYTHON.replace("class LineFollower:", "class LineFollower(Controller):")}, 100),
        Kind({"tested/follow.py": IN_PYTHON, "tested/test_it.py": "import follow\n" + PID}, 100),
        Kind({"old_copy/main.c": c_with("double pace(void); speed = pace()"),
              "old_copy/pace.c": "double pace(void) { return 0.09; }",
              "old_copy/pace_old.c": "double pace(void) { return 0; }"}, 100),
        Kind({"any_case/src/main.c": '#include "path.h"\n' + c_with(READS_PACE.replace('"pace.txt"', "PATH")),
              "any_case/inc/Path.H": r'#define PATH "data\\pace.txt"', "any_case/Data/Pace.TXT": "0.09"}, 100),
        Kind({"newer_cmake/CMakeLists.txt": CMAKE_LISTS.replace("3.22", "99.0"), "newer_cmake/follower.c": IN_C}, 100),
        # Unclear.
        Kind({"notebook/controller.py": STARTER["python"], "notebook/mine.ipynb": json.dumps(IN_PYTHON)}, None,
             "needs_lecturer", "also holds mine.ipynb"),
        Kind({"final/old.py": python_with("1 / 0"), "final/final.zip": zipped({"main.py": IN_PYTHON})}, None,
             "needs_lecturer", "also holds final.zip"),
        Kind({"late_import.py": python_with("import scikit_absent")}, None, "needs_lecturer", "scikit_absent"),
        Kind({"library.c": "#include <absent/vision.h>\n" + IN_C}, None, "needs_lecturer", "not on this computer"),
        Kind({"two_scripts/a.py": IN_PYTHON, "two_scripts/b.py": python_with("pass")}, None, "needs_lecturer",
             "a.py, b.py"),
        Kind({"touched/controller.py": STARTER["python"] + "# tried", "touched/mine.py": IN_PYTHON}, None,
             "needs_lecturer", "also holds mine.py"),
        Kind({"package.py": "import scikit_absent\n" + IN_PYTHON}, None, "needs_lecturer", "scikit_absent"),
        Kind({"prebuilt.so": plugin}, None, "needs_lecturer", "a copy of a bundled controller"),
        # Partly right. At 5 cm/s the 3 m take 60 s after the 1 s to settle; the rubric runs from 45 to 90 s.
        Kind({"dawdles.c": c_with("speed = 0.05")}, 80 + 20 * (90 - 61) / 45, within=1),
        Kind({"one_way_round.c": c_with(f"if ({heading} < -3) speed = 0")}, 100 * anticlockwise_share(program, seeds),
             within=0.02),
        # Wrong.
        Kind({"stands.c": c_with("speed = 0")}, says="had to follow it for 3 m"),
        Kind({"circles.c": c_with("bend = 100")}, says="had to follow it for 3 m"),
        Kind({"shuttles.c": c_with("if ((int)Get_Sensors(robot)->time % 2) speed = -speed")}, says=": failure"),
        Kind({"claims_success.c": c_with(r'puts("{\"outcome\": \"success\"}"); exit(0)')}, says="controller_error"),
        # Broken.
        Kind({"crashes.c": c_with("*(volatile int*)state = 1")}, says="crashes.c:"),
        Kind({"raises.py": python_with("1 / 0")}, says="ZeroDivisionError"),
        Kind({"bad_syntax.py": python_with("if")}, says="SyntaxError"),
        Kind({"garbles.c": c_with(r'simrob_fail(robot, "]]><b>&\x1b[2J\xff\x01")')}, says="]]><b>&\\x1b[2J"),
        Kind({"hoards.c": c_with("for (;;) *(volatile char*)malloc(4096) = 1")}, says="controller_error", is_slow=True),
        Kind({"loops.c": c_with("for (;;)")}, says="controller_error", is_slow=True),
        Kind({"floods.c": c_with('for (;;) puts("again")')}, says="bytes left out", is_slow=True),
        Kind({"slow_every_tick.c": c_with("usleep(300000)")}, says="took over 30 s", is_slow=True),
        Kind({"fills_the_disk.py": python_with("import os; open(os.urandom(8).hex(), 'wb').write(bytes(5_000_000))")},
             says="wrote over", is_slow=True),
        Kind({"sleeps.py": python_with("__import__('time').sleep(1000)")}, says="time budget", is_slow=True),
        Kind({"forks.c": c_with("for (;;) fork()")}, says="over 64 processes"),
        Kind({"typo.c": IN_C.replace("double speed", "duble speed")}, status="build_failed", says="typo.c:"),
        Kind({"unlinked.c": c_with("void absent(void); absent()")}, status="build_failed", says="absent"),
        Kind({"empty.zip": zipped({})}, status="rejected"),
        Kind({"essay.pdf": "%PDF-1.4"}, status="rejected", says="no controller"),
        Kind({"cut_short.zip": zipped({"main.c": IN_C})[:200]}, status="rejected", says="cannot be read"),
        Kind({"bomb.zip": zipped({"main.c": IN_C, "zeros": bytes(60_000_000)})}, status="rejected", says="50 MB"),
        Kind({"swarm.zip": zipped({f".git/{i}": "" for i in range(10_001)})}, status="rejected", says="10000 files"),
        Kind({"tangled.zip": zipped({"main.c": IN_C, "main.c/more.c": ""})}, status="rejected", says="cannot be used"),
        Kind({"escapes.zip": zipped({"main.c": IN_C, "..\\..\\out.c": ""})}, status="rejected", says="outside"),
    ]


@dataclass
class Classroom:
    paths: list[str]  # to give to `grade`
    kinds: dict[str, Kind]  # by the student's id, or else by the path


def as_uploads(files: Files) -> Files:
    """Without the folder that holds them, and zipped if there are further folders."""
    inside = {name.partition("/")[2] or name: content for name, content in files.items()}
    return {"work.zip": zipped(inside)} if any("/" in name for name in inside) else inside


def hand_in(kinds: list[Kind], size: int, folder: Path) -> Classroom:
    room = Classroom([], {})
    downloads: dict[str, dict[str, str | bytes]] = {}
    for number in range(size):
        batch, kind = number // len(kinds), kinds[number % len(kinds)]
        student = str(7000 + number)
        if batch % 3 == 0:
            for name, content in kind.files.items():
                path = folder / f"batch{batch}" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)
                student = str(folder / f"batch{batch}" / Path(name).parts[0])
            room.paths.append(student)
        for upload, (name, content) in enumerate(as_uploads(kind.files).items()):
            if batch % 3 == 1:
                downloads.setdefault("moodle", {})[f"Zoë Müller_{student}_assignsubmission_file/{name}"] = content
            elif batch % 3 == 2:
                late, again = ("_LATE", name.replace(".", "-1.")) if number % 2 else ("", name)
                downloads.setdefault("canvas", {})[f"müllerzoë{late}_{student}_{student}{upload}_{again}"] = content
        room.kinds[student] = kind
    for platform, files in downloads.items():
        (folder / f"{platform}.zip").write_bytes(zipped(files))
        room.paths.append(str(folder / f"{platform}.zip"))
    return room


def read_sheet(file: Path) -> list[dict[str, str]]:
    with open(file, newline="", encoding="utf-8-sig") as table:
        return list(csv.DictReader(table))


def mistakes(room: Classroom, results: Path) -> list[str]:
    rows = {row["id"] or row["submission"]: row for row in read_sheet(results / "marks.csv")}
    suites = {suite.attrib["name"]: suite for suite in ElementTree.parse(results / "marks.xml").getroot()}
    found = [f"{student}: nobody handed this in" for student in rows.keys() - room.kinds.keys()]
    for student, kind in room.kinds.items():
        row = rows[student]
        name = row["name"] if row["name"] in suites else row["name"].removeprefix("'")
        feedback = (results / "feedback" / name / "feedback.txt").read_text(encoding="utf-8")
        failures = int(row["episodes"]) - int(row["passed"]) + (kind.status != "ran")
        is_right = (row["status"] == kind.status and kind.says in feedback
                    and (row["points"] == "" if kind.points is None
                         else abs(float(row["points"]) - kind.points) <= kind.within)
                    and len(suites[name].findall("testcase[failure]")) == failures)
        if not is_right:
            found.append(f"{student}: expected {kind.status}, {kind.points} and '{kind.says}'\n{feedback[:2000]}")
    return found


def grade(room: Classroom, options: argparse.Namespace, results: Path, load: int) -> list[str]:
    with ExitStack() as busy:
        for _ in range(load * len(os.sched_getaffinity(0))):
            process = busy.enter_context(subprocess.Popen(["sh", "-c", "while :; do :; done"]))
            busy.callback(process.kill)
        start = time.monotonic()
        subprocess.run([options.program, "grade", "line_following", *room.paths, "--seeds", options.seeds, "--out",
                        results, *(["-j", options.jobs] if options.jobs else [])],
                       stdout=subprocess.DEVNULL, check=True)
        seconds = time.monotonic() - start
    wrong = mistakes(room, results)
    print(*wrong, f"load {load}: {len(wrong)} of {len(room.kinds)} wrong, in {seconds:.0f} s", sep="\n")
    return wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--seeds", default="101..110", help="FIRST..LAST")
    parser.add_argument("-j", "--jobs")
    parser.add_argument("--load", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder to leave the class and its marks in")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/simrob")
    options = parser.parse_args()
    first, last = map(int, options.seeds.split(".."))
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        kinds = all_kinds(options.program, list(range(first, last + 1)))
        room = hand_in(kinds, options.size, folder)
        print(f"{len(kinds)} kinds:", dict(Counter(kind.status for kind in room.kinds.values())))
        wrong = grade(room, options, folder / "idle", 0)
        if options.load > 0:
            wrong += grade(room, options, folder / "loaded", options.load)
            idle, loaded = (read_sheet(folder / name / "marks.csv") for name in ("idle", "loaded"))
            unequal = [one["name"] for one, other in zip(idle, loaded, strict=True) if one["points"] != other["points"]]
            print(f"marks that differ: {len(unequal)}", *unequal)
            wrong += unequal
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
