#!/usr/bin/env python3
"""Runs a sketch's task on the emulated board over a range of seeds, and cuts its link once for each.

    tests/bench/firmware.py Rover 10001..10010 [-j N] [--real-time]
"""
import argparse
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import print_spread, seed_range

sys.path.append(str(Path(__file__).resolve().parents[1] / "firmware"))
from firmware_rig import SKETCHES, Sketch, do_task, drive  # noqa: E402


def time_to_stop(sketch: Sketch, seed: int, lockstep: bool) -> float:
    """From a cut at a random moment to the last pulse on a motor's enable pin."""
    cut_at = random.Random(seed).uniform(1, 2)
    run = drive(sketch, {"robots": [{"model": sketch.robot}]},
                [sketch.robot, "--controller=constant", "--param=speed=0.3"], cut_at=cut_at, lockstep=lockstep)
    return float(max(run.truth["last_powered"].values())) - cut_at


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sketch", choices=SKETCHES)
    parser.add_argument("seeds", type=seed_range, help="FIRST..LAST")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="runs at once")
    parser.add_argument("--real-time", action="store_true", help="by the wall clock, and not in lockstep")
    options = parser.parse_args()
    sketch, lockstep = SKETCHES[options.sketch], not options.real_time
    with ThreadPoolExecutor(options.jobs) as pool:
        truths = list(pool.map(lambda seed: do_task(sketch, seed, lockstep=lockstep).truth, options.seeds))
        stops = list(pool.map(lambda seed: time_to_stop(sketch, seed, lockstep), options.seeds))

    print(f"{sum(truth['success'] for truth in truths)} of {len(truths)} met the task")
    for name in truths[0]["metrics"]:
        if values := [truth["metrics"][name] for truth in truths if truth["metrics"][name] is not None]:
            print_spread(name, values)
    for name in ("contacts", *(() if sketch.script else ("program_bytes", "variable_bytes", "stack_bytes"))):
        print_spread(name, [truth[name] for truth in truths])
    print_spread("time to stop", stops)
    for seed, truth in zip(options.seeds, truths):
        if not truth["success"]:
            print(f"seed {seed}: {truth['reason']}")


if __name__ == "__main__":
    main()
