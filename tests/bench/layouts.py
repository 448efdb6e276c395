#!/usr/bin/env python3
"""Parks the Mini-Baja with sonars mounted at random, and counts the layouts that are refused, that serve and that fail.

    tests/bench/layouts.py 1..200 [--sonars 5] [--seeds 1..10] [--keep FOLDER] [any options of `simrob batch`]
"""
import argparse
import json
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from seeds import DEFAULT_PROGRAM, Result, seed_range

REAR, FRONT, SIDE = -0.35, 1.95, 0.7  # of the chassis
BUNDLED_SONARS = ["front", "rear", "right_front", "right_rear", "right_high"]


def random_sonar(name: str, chance: random.Random) -> Result:
    """Anywhere round the chassis, turned up to 45 degrees from its normal and tilted up to 15."""
    x, y = chance.uniform(REAR, FRONT), chance.uniform(-SIDE, SIDE)
    sides = [(FRONT, y, 0), (REAR, y, 180), (x, SIDE, 90), (x, -SIDE, -90)]
    x, y, facing = chance.choices(sides, weights=[2 * SIDE] * 2 + [FRONT - REAR] * 2)[0]
    return {"name": name, "type": "sonar", "range": [0.03, 6], "cone": "30deg", "sigma": 0.02,
            "at": [round(x, 2), round(y, 2), round(chance.uniform(0.25, 0.7), 2)],
            "yaw": f"{facing + chance.randint(-45, 45)}deg", "pitch": f"{chance.randint(-15, 15)}deg"}


def write_layout(number: int, sonars: int, folder: Path) -> Path:
    chance = random.Random(number)
    sensors: list[Result] = [{"name": name, "remove": True} for name in BUNDLED_SONARS]
    sensors += [random_sonar(f"sonar_{i}", chance) for i in range(sonars)]
    path = folder / f"layout_{number}.yaml"
    path.write_text(json.dumps({"extends": "minibaja", "sensors": sensors}))
    return path


def report(variants: list[Result]) -> None:
    taken = [v for v in variants if not any("needs a sonar" in failure["cause"] for failure in v["failures"])]
    episodes = sum(variant["episodes"] for variant in taken)
    print(f"{len(variants) - len(taken)} of {len(variants)} layouts are refused")
    print(f"{sum(variant['success_rate'] >= 0.9 for variant in taken)} park in 90% of runs or more")
    print(f"{sum(variant['successes'] for variant in taken)} of {episodes} runs that start are successes")
    causes: Counter[str] = Counter()
    for failure in (failure for variant in taken for failure in variant["failures"]):
        causes[failure["cause"]] += failure["count"]
    for cause, count in causes.most_common(8):
        print(f"{count:6} {cause}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("layouts", type=seed_range, help="FIRST..LAST")
    parser.add_argument("--sonars", type=int, default=5)
    parser.add_argument("--seeds", default="1..10")
    parser.add_argument("--keep", type=Path, help="a folder for the robot files and the batch's summary")
    options, passed_on = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        robots = ",".join(str(write_layout(number, options.sonars, folder)) for number in options.layouts)
        summary = subprocess.check_output([str(DEFAULT_PROGRAM), "batch", "parking", "--json", "--seeds", options.seeds,
                                           "--robot", robots, *passed_on], text=True)
        (folder / "summary.json").write_text(summary)
    report(json.loads(summary)["variants"])


if __name__ == "__main__":
    main()
