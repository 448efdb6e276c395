#!/usr/bin/env python3
"""Times a student's first steps: `simrob new`, and then the commands that it prints, without a display.

    tests/bench/first_run.py [--lang c|cpp|python] [--repeats N]
"""
import argparse
import json
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

DEFAULT_PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/simrob"


def time_first_steps(program: Path, language: str) -> list[float]:
    """Seconds for each command."""
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    environment["CCACHE_DISABLE"] = "1"
    seconds: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        def run(command: str) -> bytes:
            start = time.perf_counter()
            finished = subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, check=True)
            seconds.append(time.perf_counter() - start)
            return finished.stdout

        for command in json.loads(run(shlex.join([str(program), "new", "mine", "--lang", language, "--json"])))["next"]:
            run(command)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lang", choices=["c", "cpp", "python"], default="cpp")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    options = parser.parse_args()
    trials = [time_first_steps(options.program.resolve(), options.lang) for _ in range(options.repeats)]
    steps = ["new", "run"] if options.lang == "python" else ["new", "build", "run"]
    for name, seconds in [*zip(steps, zip(*trials)), ("in all", tuple(map(sum, trials)))]:
        print(f"{name:>6}: median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
