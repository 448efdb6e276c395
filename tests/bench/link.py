#!/usr/bin/env python3
"""Runs a scenario through `simrob serve` and `simrob drive`, and compares each seed with `simrob run`.

    tests/bench/link.py parking 10001..10200 [-j 2] [OPTIONS OF serve, such as --lockstep --loss 5%]
"""
import argparse
import json
import math
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

PROGRAM = str(Path(__file__).resolve().parents[2] / "build/bin/simrob")


def end_of(result: dict[str, Any]) -> list[float]:
    return [result["robots"][0]["pose"][axis] for axis in "xy"]


def try_seed(scenario: str, seed: int, serve_options: list[str]) -> tuple[str, float]:
    """The outcome over the link, and how far from `run` it ended."""
    common = [scenario, "--seed", str(seed), "--headless", "--json"]
    with subprocess.Popen([PROGRAM, "serve", *common, "--link", "tcp:0", *serve_options], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as stand_in:
        assert stand_in.stderr is not None
        link = next(line.split()[-1] for line in stand_in.stderr if line.startswith("serving on"))
        subprocess.run([PROGRAM, "drive", *common, "--link", link], capture_output=True)
        served = json.loads(stand_in.communicate()[0])
    direct = json.loads(subprocess.run([PROGRAM, "run", *common], capture_output=True).stdout)
    if served["outcome"] != "success":
        print(f"seed {seed}: {served['outcome']}, {served['robots'][0]['reason']}")
    return served["outcome"], math.dist(end_of(served), end_of(direct))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario")
    parser.add_argument("seeds", help="FIRST..LAST")
    parser.add_argument("-j", type=int, default=1)
    options, serve_options = parser.parse_known_args()
    first, last = map(int, options.seeds.split(".."))
    with ThreadPoolExecutor(options.j) as pool:
        trials = list(pool.map(lambda seed: try_seed(options.scenario, seed, serve_options), range(first, last + 1)))
    for outcome, count in Counter(outcome for outcome, _ in trials).most_common():
        print(count, outcome)
    print(f"farthest from the end of `run`: {max(distance for _, distance in trials):.2g} m")


if __name__ == "__main__":
    main()
