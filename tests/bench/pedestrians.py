#!/usr/bin/env python3
"""Holds people's walking against measured crowds, and times a large one."""
import argparse
import csv
import json
import math
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

SIMROB = Path(__file__).resolve().parents[2] / "build/bin/simrob"
FREE_SPEED = 1.34  # m/s
Json = dict[str, Any]
Point = tuple[float, float]


def wall(west: float, south: float, east: float, north: float) -> Json:
    return {"box": [east - west, north - south, 2], "at": [(west + east) / 2, (south + north) / 2, 1]}


def run(walls: list[Json], people: list[Json], duration: float, **more: Any) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "crowd.yaml"
        scenario = {"version": 1, "world": {"objects": walls}, "people": people, "duration": duration}
        file.write_text(json.dumps(scenario | more))
        done = subprocess.run([SIMROB, "run", file, "--headless", "--json"], stdout=subprocess.PIPE, check=True)
    report: Json = json.loads(done.stdout)
    return report


def scatter(count: int, length: float, width: float, chance: random.Random) -> list[Point]:
    """Centres in a corridor along x, none overlapping."""
    points: list[Point] = []
    while len(points) < count:
        new = (chance.uniform(0, length), chance.uniform(0.2, width - 0.2))
        if all(math.dist(new, old) > 0.37 for old in points):
            points.append(new)
    return points


def corridor_speed(density: float, seed: int) -> float:
    """From 5 to 15 s, of those in the middle of a column of 80 m, whom neither of its ends has reached."""
    length, width = 80, 1.8
    starts = scatter(round(density * length * width), length, width, random.Random(seed))
    people = [{"at": start, "goal": [130, start[1]], "speed": FREE_SPEED} for start in starts]
    walls = [wall(-2, -0.2, 132, 0), wall(-2, width, 132, width + 0.2)]
    early, late = (run(walls, people, duration)["people"] for duration in (5, 15))
    gains = [b["pose"]["x"] - a["pose"]["x"] for start, a, b in zip(starts, early, late) if 15 < start[0] < 45]
    return float(sum(gains) / len(gains) / 10)


def report_corridor(data: Path, seeds: range) -> None:
    with (data / "corridor_summary.csv").open() as file:
        rows = sorted((float(row["density_per_m2"]), float(row["speed_m_s"])) for row in csv.DictReader(file))
    for density, measured in rows:
        speeds = [corridor_speed(density, seed) for seed in seeds]
        print(f"corridor at {density:.2f} a m2: {min(speeds):.2f} to {max(speeds):.2f} m/s, measured {measured:.2f}")


def arrivals(report: Json) -> list[float]:
    return sorted(person["arrived_at"] for person in report["people"] if "arrived_at" in person)


def flow_out(walls: list[Json], starts: list[Point], way_out: Json) -> float:
    """People a second. They are gone once they are out, so nothing behind the door holds them up."""
    people = [{"at": start, "speed": FREE_SPEED} for start in starts]
    report = run(walls, people, 300, places=[{"name": "out"} | way_out], evacuation={"exits": "out", "alarm": 0})
    return float(report["evacuation"]["exits"][0]["flow"]) if report["evacuation"]["inside"] == 0 else math.nan


def report_doors(data: Path, seeds: range) -> None:
    """Two of the corridor's runs ended in a door, whose flow is that of the corridor."""
    with (data / "corridor_summary.csv").open() as file:
        rows = list(csv.DictReader(file))
    for door in (0.7, 1.2):
        row, = (row for row in rows if f"180-180-{door * 100:03.0f}" in row["run"])
        jamb = (1.8 - door) / 2
        walls = [wall(-1, -0.2, 40, 0), wall(-1, 1.8, 40, 2), wall(40, -3, 40.2, jamb), wall(40, 1.8 - jamb, 40.2, 5)]
        flows = [flow_out(walls, scatter(150, 39, 1.8, random.Random(seed)), {"at": [42, 0.9], "size": [2, 2]})
                 for seed in seeds]
        measured = float(row["flow_per_m_s"]) * 1.8
        print(f"door of {door} m: {min(flows):.2f} to {max(flows):.2f} a second, measured {measured:.2f}")


def report_bottleneck(data: Path, seeds: range) -> None:
    """They start where the people of the experiment did, a little shaken by the seed."""
    starts: dict[str, Point] = {}
    with (data / "bottleneck_0.5m.csv").open() as file:
        for row in csv.DictReader(file):
            starts.setdefault(row["id"], (float(row["x"]), float(row["y"])))
    walls = [wall(-3, -1.1, -0.25, 0), wall(0.25, -1.1, 3, 0), wall(-3, 0, -2.8, 7), wall(2.8, 0, 3, 7),
             wall(-3, 7, 3, 7.2)]
    for seed in seeds:
        chance = random.Random(seed)
        shaken = [(x + chance.uniform(-0.02, 0.02), y) for x, y in starts.values()]
        print(f"bottleneck: {flow_out(walls, shaken, {'at': [0, -3], 'size': [2, 2]}):.3f} a second")


def report_counterflow(seeds: range) -> None:
    for width, each, gate in ((4.0, 60, 0.0), (1.8, 40, 0.0), (1.0, 15, 0.0), (4.0, 20, 0.5)):
        walls = [wall(-12, -0.2, 42, 0), wall(-12, width, 42, width + 0.2)]
        if gate:
            walls += [wall(14.5, 0, 15.5, (width - gate) / 2), wall(14.5, (width + gate) / 2, 15.5, width)]
        ends = []
        for seed in seeds:
            chance = random.Random(seed)
            people = [{"at": [x, y], "goal": [x + 28, y]} for x, y in scatter(each, 12, width, chance)]
            people += [{"at": [30 - x, y], "goal": [2 - x, y]} for x, y in scatter(each, 12, width, chance)]
            times = arrivals(run(walls, people, 300))
            ends.append(times[-1] if len(times) == len(people) else math.inf)
        through = f" with a gate of {gate} m" if gate else ""
        print(f"{each} against {each} in {width} m{through}: all through after {min(ends):.0f} to {max(ends):.0f} s")


def report_speed() -> None:
    side, duration = 100, 60
    for name, headings in (("one way", (1, 1)), ("both ways", (1, -1))):
        chance = random.Random(1)
        people = [{"at": [x + chance.uniform(-0.3, 0.3), y + chance.uniform(-0.3, 0.3)],
                   "goal": [x + 200 * headings[y % 2], y]} for x in range(side) for y in range(side)]
        began = time.perf_counter()
        report = run([], people, duration)
        print(f"{len(people)} people, {name}: {duration / report['wall_time']:.1f}x real time, "
              f"and {time.perf_counter() - began - report['wall_time']:.1f} s to load and report")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with corridor_summary.csv and bottleneck_0.5m.csv")
    parser.add_argument("--first-seed", type=int, default=101)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--only", choices=["corridor", "bottleneck", "doors", "counterflow", "speed"])
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    if arguments.only in (None, "corridor"):
        report_corridor(arguments.data, seeds)
    if arguments.only in (None, "bottleneck"):
        report_bottleneck(arguments.data, seeds)
    if arguments.only in (None, "doors"):
        report_doors(arguments.data, seeds)
    if arguments.only in (None, "counterflow"):
        report_counterflow(seeds)
    if arguments.only in (None, "speed"):
        report_speed()


if __name__ == "__main__":
    main()
