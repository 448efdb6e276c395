#!/usr/bin/env python3
"""Races SimRob against MuJoCo and Enki, in turns and on one core. `./dev bench` builds what it needs and runs it."""
import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

import workloads
from racers import Peer, Racer, SimRob

RIVALS = {"ode": "mujoco", "kinematic": "enki"}
LEAST_PACE = 0.2  # m/s


def check_same_layout(ours: Racer, theirs: Racer) -> None:
    """By the first scan. Enki spaces its beams otherwise, and a sonar is a cone here and nine rays in MuJoCo."""
    if ours.load.name != "rover":
        return
    tolerance = 0.05 if theirs.name == "mujoco" else 0.5
    gaps = [abs(one - other) for one, other in zip(ours.first_scan(), theirs.first_scan(), strict=True)]
    if sum(gap < tolerance for gap in gaps) < 0.85 * len(gaps):
        sys.exit(f"{theirs.name} sees another room than SimRob does")


def spread(values: list[float], digits: int) -> str:
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def race(load: workloads.Workload, engine: str, rounds: int, folder: Path) -> str:
    pair = [SimRob(engine, load, folder), Peer(RIVALS[engine], load, folder)]
    check_same_layout(*pair)
    paces = [racer.final_pace() for racer in pair]
    if min(paces) < LEAST_PACE:
        sys.exit(f"in the {load.name}, robots have got stuck: their last speeds are {paces}")
    turns = [racer.speeds()[0] for _ in range(rounds) for racer in pair]
    ours, theirs = turns[::2], turns[1::2]
    digits = 0 if load.robot_count == 1 else 1
    return (f"| {load.name} | `{engine}` | {spread(ours, digits)} | {pair[1].name} | {spread(theirs, digits)} | "
            f"{spread([one / other for one, other in zip(ours, theirs)], 1)} | {paces[0]:.2f}, {paces[1]:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=["rover", "buggy", "swarm"])
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios and models")
    options = parser.parse_args()
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    print("Simulated seconds to a CPU second: the median, and the range\n\n"
          "| Workload | Engine | SimRob | Peer | Its speed | Ratio | Robots' final m/s |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for engine in RIVALS:
            for load in (workloads.rover(), workloads.buggy(), workloads.swarm()):
                if options.only in (None, load.name) and (load.beams or engine == "ode"):  # Enki has no car
                    print(race(load, engine, options.rounds, options.keep or Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
