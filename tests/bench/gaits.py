#!/usr/bin/env python3
"""Evolves gaits with the bundled studies, and tries each winner on the fresh seeds at its step and at half of that.

    tests/bench/gaits.py tetra_l2j hexa_l3j --fitness distance both
"""
import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from seeds import DEFAULT_PROGRAM

FITNESSES = ["distance", "bumpers", "gyroscope", "both"]


def simrob(*arguments: Any) -> Any:
    command = [str(DEFAULT_PROGRAM), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def row(robot: str, fitness: str, folder: Path) -> str:
    start = time.perf_counter()
    aim = f"objectives.0.maximise=fitness_{fitness}"
    [winner] = simrob("optimize", robot, "--set", aim, "--out", folder)["winners"]
    minutes = (time.perf_counter() - start) / 60
    step = simrob("inspect", robot)["step"]
    [finer] = simrob("batch", winner["scenario"], "--seeds", "20001..20010", "--set", f"physics.step={step / 2}",
                     "--out", folder / "half_step.db")["variants"]
    means = {name: float(metric["mean"]) for name, metric in winner["fresh"]["metrics"].items()}
    distance = means["distance"]
    return (f"| `{robot}` | {fitness} | {minutes:.1f} | {winner['fresh']['successes']} | {distance:.1f} m | "
            f"{means['instability']:.2f} | {means['imbalance']:.2f} | {means['slip'] / distance:.1%} | "
            f"{finer['successes']}, {finer['metrics']['distance']['mean'] / distance - 1:+.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("robots", nargs="+")
    parser.add_argument("--fitness", nargs="+", choices=FITNESSES, default=["both"])
    parser.add_argument("--keep", type=Path, help="a folder for the studies' results")
    options = parser.parse_args()
    print("| Robot | Fitness | Search time (minutes) | Passed, of 10 | Distance | G | B | Slip "
          "| With half the physics step: runs passed, and change in distance |")
    print("|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for robot in options.robots:
            for fitness in options.fitness:
                print(row(robot, fitness, (options.keep or Path(scratch)) / f"{robot}_{fitness}"), flush=True)


if __name__ == "__main__":
    main()
