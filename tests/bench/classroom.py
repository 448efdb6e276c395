#!/usr/bin/env python3
"""Makes a class of good and broken submissions whose right marks are known, grades it in one command, and checks it.

    tests/bench/classroom.py [--size 80] [--seeds 101..110] [-j N] [--keep FOLDER]
"""
import argparse
import csv
import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
ASSIGNMENT = ROOT / "assignments/line_following"
IN_C = (ROOT / "tests/cli/submissions/line_follower.c").read_text()
IN_PYTHON = (ROOT / "tests/cli/submissions/line_follower.py").read_text()
IN_CPP = (ROOT / "plugins/line_follow/line_follow.cpp").read_text()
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
    points: float = 0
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
        Kind({"prebuilt.so": plugin}, 100),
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
        # Partly right. At 5 cm/s the 3 m take 60 s after the 1 s to settle; the rubric runs from 45 to 90 s.
        Kind({"dawdles.c": c_with("speed = 0.05")}, 80 + 20 * (90 - 61) / 45, within=1),
        Kind({"one_way_round.c": c_with(f"if ({heading} < -3) speed = 0")}, 100 * anticlockwise_share(program, seeds),
             within=0.02),
        # Wrong.
        Kind({"stands.c": c_with("speed = 0")}, says="had to for 3 m"),
        Kind({"circles.c": c_with("bend = 100")}, says="had to for 3 m"),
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
        Kind({"slow_every_tick.c": c_with("usleep(300000)")}, says="of real time", is_slow=True),
        Kind({"fills_the_disk.py": python_with("import os; open(os.urandom(8).hex(), 'wb').write(bytes(5_000_000))")},
             says="wrote over", is_slow=True),
        Kind({"not_a_plugin.so": "text"}, says="controller_error"),
        Kind({"typo.c": IN_C.replace("double speed", "duble speed")}, status="build_failed", says="typo.c:"),
        Kind({"unlinked.c": c_with("void absent(void); absent()")}, status="build_failed", says="absent"),
        Kind({"empty.zip": zipped({})}, status="rejected"),
        Kind({"essay.pdf": "%PDF-1.4"}, status="rejected", says="no controller"),
        Kind({"two_scripts/a.py": IN_PYTHON, "two_scripts/b.py": IN_PYTHON}, status="rejected", says="a.py, b.py"),
        Kind({"cut_short.zip": zipped({"main.c": IN_C})[:200]}, status="rejected", says="cannot be read"),
        Kind({"bomb.zip": zipped({"main.c": IN_C, "zeros": bytes(60_000_000)})}, status="rejected", says="50 MB"),
        Kind({"swarm.zip": zipped({f".git/{i}": "" for i in range(10_001)})}, status="rejected", says="10000 files"),
        Kind({"tangled.zip": zipped({"main.c": IN_C, "main.c/more.c": ""})}, status="rejected", says="cannot be used"),
        Kind({"escapes.zip": zipped({"main.c": IN_C, "..\\..\\out.c": ""})}, status="rejected", says="outside"),
    ]


def hand_in(kinds: list[Kind], size: int, folder: Path) -> dict[str, Kind]:
    """Writes the kinds in turn, so that a large class repeats file names. Returns them by their paths."""
    handed_in = {}
    for number, kind in enumerate(islice(cycle(kinds), size)):
        home = folder / f"batch{number // len(kinds)}"
        for name, content in kind.files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(content.encode() if isinstance(content, str) else content)
            handed_in[str(home / Path(name).parts[0])] = kind
    return handed_in


def mistakes(handed_in: dict[str, Kind], results: Path) -> list[str]:
    with open(results / "marks.csv", newline="", encoding="utf-8") as table:
        rows = {row["submission"]: row for row in csv.DictReader(table)}
    suites = ElementTree.parse(results / "marks.xml").getroot()
    found = []
    for (path, kind), suite in zip(handed_in.items(), suites, strict=True):
        row = rows[path]
        feedback = (results / "feedback" / suite.attrib["name"] / "feedback.txt").read_text(encoding="utf-8")
        is_right = (row["status"] == kind.status and abs(float(row["points"]) - kind.points) <= kind.within
                    and kind.says in feedback
                    and len(suite.findall("testcase[failure]")) == int(row["episodes"]) - int(row["passed"])
                    + (kind.status != "ran"))
        if not is_right:
            found.append(f"{path}: expected {kind.status}, {kind.points:g} points and '{kind.says}'\n{feedback}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=80)
    parser.add_argument("--seeds", default="101..110", help="FIRST..LAST")
    parser.add_argument("-j", "--jobs")
    parser.add_argument("--keep", type=Path, help="a folder to leave the class and its marks in")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/simrob")
    options = parser.parse_args()
    first, last = map(int, options.seeds.split(".."))
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        handed_in = hand_in(all_kinds(options.program, list(range(first, last + 1))), options.size, folder)
        start = time.monotonic()
        subprocess.run([options.program, "grade", "line_following", *handed_in, "--seeds", options.seeds, "--out",
                        folder / "marks", *(["-j", options.jobs] if options.jobs else [])],
                       stdout=subprocess.DEVNULL, check=True)
        seconds = time.monotonic() - start
        wrong = mistakes(handed_in, folder / "marks")
    print(*wrong, dict(Counter(kind.status for kind in handed_in.values())), sep="\n")
    print(f"{len(handed_in) - len(wrong)} of {len(handed_in)} marked correctly in {seconds:.0f} s")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
