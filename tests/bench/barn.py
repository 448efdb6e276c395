#!/usr/bin/env python3
"""Scores `navigate` on the worlds of the BARN challenge, with the bundled jackal and no map.

    tests/bench/barn.py FOLDER [--every N] [-j N] [any options of `simrob run`]

FOLDER holds worlds.csv (world, optimal_time_s) and worlds/world_NNN.csv (x, y, radius). The clock runs from the start,
and not from the first 10 cm as the challenge's does.
"""
import argparse
import csv
import json
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from seeds import DEFAULT_PROGRAM, Result, run


def table(path: Path) -> list[dict[str, float]]:
    with path.open() as file:
        return [{key: float(value) for key, value in row.items()} for row in csv.DictReader(file)]


def scenario(cylinders: list[dict[str, float]]) -> dict[str, Any]:
    return {"world": {"objects": [{"cylinder": {"radius": c["radius"], "height": 0.5}, "at": [c["x"], c["y"], 0.25]}
                                  for c in cylinders]},
            "robots": [{"model": "jackal", "at": [-2.25, 3], "yaw": 1.57, "controller": "navigate"}],
            "task": {"reach": {"goal": [-2.25, 13], "within": 1, "hand_goal": "odometry"}}, "duration": 100}


def score(result: Result, best_time: float) -> float:
    taken: float = min(max(result["sim_time"], 2 * best_time), 8 * best_time)
    return best_time / taken if result["outcome"] == "success" else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth world")
    parser.add_argument("--seed", type=int, default=10001)
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios")
    parser.add_argument("-j", "--jobs", type=int, default=2)
    options, passed_on = parser.parse_known_args()
    worlds = table(options.folder / "worlds.csv")[::options.every]

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        def drive(world: dict[str, float]) -> Result:
            name = f"world_{world['world']:03.0f}"
            path = Path(options.keep or scratch) / f"{name}.json"
            path.write_text(json.dumps(scenario(table(options.folder / f"worlds/{name}.csv"))))
            return run([str(DEFAULT_PROGRAM), "run", str(path), "--headless", "--json", *passed_on], options.seed)

        results = list(pool.map(drive, worlds))

    scores = [score(result, world["optimal_time_s"]) for result, world in zip(results, worlds)]
    times = [result["sim_time"] for result in results if result["outcome"] == "success"]
    for world, result, points in zip(worlds, results, scores):
        if points < 0.45:
            robot = result["robots"][0]
            print(f"world {world['world']:.0f}: {points:.2f}, {robot['reason']} after {result['sim_time']} s")
    print(f"{len(times)} of {len(worlds)} reached, in {statistics.mean(times):.1f} s on average; "
          f"mean score {statistics.mean(scores):.3f}")


if __name__ == "__main__":
    main()
