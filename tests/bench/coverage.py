#!/usr/bin/env python3
"""Times `simrob coverage` for every bundled robot and target, and compares lone sonars with their sectors."""
import itertools
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = str(Path(__file__).resolve().parents[2] / "build/bin/simrob")
TARGETS = ("kerb", "pole", "wall", "person")
ROUNDS = 5


def median_seconds(*arguments: str) -> float:
    """From starting the program until it has written the drawing and ended."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(ROUNDS):
            start = time.monotonic()
            subprocess.run([PROGRAM, "coverage", *arguments, "--out", f"{folder}/out.svg"], check=True,
                           capture_output=True)
            times.append(time.monotonic() - start)
    return statistics.median(times)


def print_times(heading: str, cases: list[list[str]]) -> None:
    times = {" ".join(case): median_seconds(*case) for case in cases}
    slowest = max(times, key=lambda case: times[case])
    print(f"{heading}: {statistics.median(times.values()):.2f} s; at most {times[slowest]:.2f} s, for {slowest}")


def sector_error(reach: int, cone: int, yaw: int) -> float:
    """As a share of the sector's area. The angles are in degrees."""
    sonar = f"{{type: sonar, at: [0.18, 0, 0.2], range: [0, {reach}], cone: {cone}deg, yaw: {yaw}deg}}"
    result = json.loads(subprocess.check_output([PROGRAM, "coverage", "pioneer", "--set", f"sensors=[{sonar}]",
                                                 "--json"]))
    return abs(float(result["seen_area"]) / (math.radians(cone) / 2 * reach ** 2) - 1)


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(__doc__)
    robots = [robot["name"] for robot in json.loads(subprocess.check_output([PROGRAM, "list", "--json"]))["robots"]]
    print_times("one layout", [[robot, "--target", target] for robot in robots for target in TARGETS])
    print_times("two layouts", [[robot, robot, "--target", target] for robot in robots for target in TARGETS])
    errors = [sector_error(*case) for case in itertools.product((1, 2, 4, 6), (10, 15, 25, 30, 38), (0, 20, 45))]
    print(f"{len(errors)} lone sonars differ from their sectors by {statistics.median(errors):.2%}; "
          f"at most by {max(errors):.2%}")
