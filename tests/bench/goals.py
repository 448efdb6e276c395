#!/usr/bin/python3
"""Sends `navigate` to random reachable goals, past boxes and walkers that its map lacks.

    tests/bench/goals.py office|car_park|MAP.yaml 1..200 [--sonar] [--lost] [-j N] [any options of `simrob run`]

In a bundled world it gets the map that `simrob map` writes. In `car_park` it drives the Mini-Baja, and elsewhere the
Pioneer. errands.py says how goals and obstacles are drawn.
"""
import argparse
import csv
import json
import math
import statistics
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from errands import Errand, Floor
from seeds import DEFAULT_PROGRAM, Result, run, seed_range

LOCALISED = 0.3  # m


def write_map(world: str, path: Path, *options: str) -> Path:
    subprocess.run([DEFAULT_PROGRAM, "map", world, "--out", path, *options], check=True, stdout=subprocess.DEVNULL)
    return path


@lru_cache(maxsize=1)
def floor_at(path: Path) -> Floor:
    return Floor(path)


def write_maps(world: str, folder: Path, seed: int) -> tuple[Path, Path]:
    """The true one for drawing errands, and the one that the robot gets."""
    if world == "car_park":
        both = write_map(world, folder / f"map_{seed}.yaml", "--height=0.1..1.5", "--resolution=0.1", f"--seed={seed}")
        return both, both
    if world == "office":
        return write_map(world, folder / "true.yaml", "--height=0.03..0.4"), write_map(world, folder / "map.yaml")
    return write_map(world, folder / "true.yaml"), Path(world).resolve()


def scenario(options: argparse.Namespace, errand: Errand, given_map: Path) -> dict[str, Any]:
    is_car = options.world == "car_park"
    start, goal = [errand.start.real, errand.start.imag], [errand.goal.real, errand.goal.imag]
    robot: dict[str, Any] = {"name": "baja" if is_car else "pioneer", "at": start, "yaw": errand.yaw,
                             "controller": "navigate", "params": {"map": str(given_map)}}
    if options.sonar:
        robot["sensors"] = [{"name": name, "remove": True} for name in (["scan", "rear_scan"] if is_car else ["scan"])]
    elif options.nose:
        robot["sensors"] = [{"name": "scan", "preset": "lms200", "at": [1.95, 0, 0.55], "yaw": 0, "rate": 10},
                            {"name": "rear_scan", "remove": True}]
    if not options.lost:
        robot["params"]["start"] = [*start, errand.yaw]
    whole = {"robots": [robot], "duration": 400,
             "task": {"reach": {"goal": goal, "within": 1 if is_car else 0.5, "hand_goal": "world"}}}
    if options.world in ("office", "car_park"):
        return whole | {"extends": options.world, "world": {"objects": errand.objects} if errand.objects else {}}
    return whole | {"world": {"objects": [{"map": str(given_map), "height": 1}, *errand.objects]}}


def position_errors(trace: Path) -> list[float]:
    with trace.open() as file:
        return [math.dist((float(row["x"]), float(row["y"])), (float(row["report.x"]), float(row["report.y"])))
                for row in csv.DictReader(file) if row.get("report.x")]


def drive(options: argparse.Namespace, passed_on: list[str], maps: tuple[Path, Path], seed: int) -> Result:
    is_car = options.world == "car_park"
    true_map, given_map = write_maps(options.world, options.keep, seed) if is_car else maps
    errand = Errand(floor_at(true_map), seed, passage=1.2 if is_car else 0.35, berth=2.2 if is_car else 0.5)
    errand.add(boxes=options.boxes, walkers=options.walkers)
    path, trace = options.keep / f"{seed}.json", options.keep / f"{seed}.csv"
    path.write_text(json.dumps(scenario(options, errand, given_map)))
    result = run([str(DEFAULT_PROGRAM), "run", str(path), "--headless", "--json", "--trace", str(trace), *passed_on],
                 seed)
    return result | {"errors": position_errors(trace), "objects": errand.objects}


def report(results: list[Result]) -> None:
    for result in results:
        if result["outcome"] != "success":
            robot = result["robots"][0]
            print(f"seed {result['seed']}: {robot['reason']} ({robot['state']}, {result['sim_time']} s)")
    reached = [result for result in results if result["outcome"] == "success"]
    boxes, walkers = (sum(kind in item for result in results for item in result["objects"]) / len(results)
                      for kind in ("box", "path"))
    errors = sorted(error for result in results for error in result["errors"])
    converged = sum(max(result["errors"][-10:], default=math.inf) < LOCALISED for result in results)
    print(f"{len(reached)} of {len(results)} reached without contact, in "
          f"{statistics.mean(result['sim_time'] for result in reached):.0f} s on average, "
          f"with {boxes:.1f} boxes and {walkers:.1f} walkers each\n"
          f"position error: median {100 * statistics.median(errors):.1f} cm, 95% under "
          f"{100 * errors[len(errors) * 95 // 100]:.1f} cm; {converged} ended within {100 * LOCALISED:.0f} cm\n"
          f"a tick, simulation and trace included: "
          f"{1000 * sum(result['wall_time'] for result in results) / len(errors):.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("world")
    parser.add_argument("seeds", type=seed_range, help="FIRST..LAST")
    parser.add_argument("--sonar", action="store_true", help="take the lasers off")
    parser.add_argument("--nose", action="store_true", help="in car_park, use one laser of 180 degrees on the nose")
    parser.add_argument("--lost", action="store_true", help="do not tell it where it starts")
    parser.add_argument("--boxes", type=int, default=3)
    parser.add_argument("--walkers", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios and traces")
    parser.add_argument("-j", "--jobs", type=int, default=2)
    options, passed_on = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(options.jobs) as pool:
        options.keep = Path(options.keep or scratch).resolve()
        maps = write_maps(options.world, options.keep, options.seeds[0])
        report(list(pool.map(partial(drive, options, passed_on, maps), options.seeds)))


if __name__ == "__main__":
    main()
