#!/usr/bin/env python3
"""Runs a scenario over a range of seeds, and reports outcomes, metrics, speed and memory.

    tests/bench/seeds.py parking 1..100 [-j N] [any options of `simrob run`]
"""
import argparse
import json
import math
import resource
import statistics
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Result = dict[str, Any]

DEFAULT_PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/simrob"
FAILURES_SHOWN = 10


def seed_range(text: str) -> range:
    first, last = text.split("..")
    return range(int(first), int(last) + 1)


def run(command: list[str], seed: int) -> Result:
    finished = subprocess.run([*command, "--seed", str(seed)], capture_output=True, text=True, check=False)
    if not finished.stdout:
        sys.exit(f"seed {seed}: {finished.stderr.strip()}")
    result: Result = json.loads(finished.stdout)
    return result


def print_spread(name: str, values: list[float]) -> None:
    print(f"{name:>16}: mean {statistics.mean(values):.4f}, sd {statistics.pstdev(values):.4f}, "
          f"median {statistics.median(values):.4f}, from {min(values):.4f} to {max(values):.4f}")


def report(results: list[Result]) -> None:
    print(", ".join(f"{count} {outcome}" for outcome, count in Counter(r["outcome"] for r in results).most_common()))
    robots = [result["robots"][0] for result in results]
    for name in robots[0]["metrics"]:
        values = [float(robot["metrics"].get(name, "nan")) for robot in robots]
        if any(map(math.isfinite, values)):
            print_spread(name, list(filter(math.isfinite, values)))
    print_spread("contacts", [robot["contacts"] for robot in robots])
    print_spread("times real time", [result["sim_time"] / result["wall_time"] for result in results])
    print(f"{'peak memory':>16}: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6:.0f} MB")

    failures = [result for result in results if result["outcome"] not in ("success", "done", "timeout")]
    for result in failures[:FAILURES_SHOWN]:
        robot = result["robots"][0]
        print(f"seed {result['seed']}: {robot['reason']} ({robot['state']}, {result['sim_time']} s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario")
    parser.add_argument("seeds", type=seed_range, help="FIRST..LAST")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="runs at once; use 1 to measure speed")
    parser.add_argument("--program", default=str(DEFAULT_PROGRAM))
    options, passed_on = parser.parse_known_args()
    command = [options.program, "run", options.scenario, "--headless", "--json", *passed_on]
    with ThreadPoolExecutor(options.jobs) as pool:
        report(list(pool.map(lambda seed: run(command, seed), options.seeds)))


if __name__ == "__main__":
    main()
