#!/usr/bin/env python3
"""What ten times as many things cost, in CPU time and in memory. Run `./dev bench` first.

Each world grows with what is in it, so that everything keeps as many neighbours. What an empty world takes is
taken off both figures, since it would hide their growth.
"""
import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, NamedTuple

import workloads
from racers import DRIVERS
from scaling import write_fine_room
from seeds import DEFAULT_PROGRAM

Json = dict[str, Any]
Scene = Callable[[int, Path], Json]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def grid(count: int, pitch: float) -> list[list[float]]:
    side = math.ceil(math.sqrt(count))
    return [[pitch * (i % side), pitch * (i // side)] for i in range(count)]


def pioneers(engine: str, controller: str) -> Scene:
    def scene(count: int, _folder: Path) -> Json:
        room = workloads.simrob_scenario(workloads.swarm(count), engine)
        robots = [robot | {"model": "pioneer", "controller": controller} for robot in room["robots"]]
        return room | {"robots": robots, "noise": True, "duration": 10}
    return scene


def pioneers_in_the_open(count: int, _folder: Path) -> Json:
    draw = random.Random(1)
    return {"duration": 10, "robots": [
        {"name": f"robot_{i}", "at": at, "yaw": draw.uniform(-3, 3), "params": {"speed": 0.3, "turn_rate": 1}}
        for i, at in enumerate(grid(count, 2))]}


def rovers(engine: str) -> Scene:
    def scene(count: int, _folder: Path) -> Json:
        room = workloads.simrob_scenario(workloads.swarm(count), engine)
        return room | {"robots": [robot | {"controller": f"{DRIVERS}/rule.so"} for robot in room["robots"]],
                       "duration": 20}
    return scene


def sonars(count: int, _folder: Path) -> Json:
    room = workloads.simrob_scenario(workloads.rover(), "ode")
    robot = room["robots"][0] | {"controller": "constant", "params": {"speed": 0.2, "turn_rate": 1}}
    robot["model"]["sensors"] = [{"name": f"sonar_{i}", "type": "sonar", "yaw": yaw, "range": [0, 5],
                                  "at": [0.26 * math.cos(yaw), 0.26 * math.sin(yaw), 0.2]}
                                 for i in range(count) for yaw in [2 * math.pi * i / count]]
    return room | {"robots": [robot], "noise": True, "duration": 200}


def boxes(pitch: float, layers: int, gap: float) -> Scene:
    """Cubes of 0.2 m that fall by `gap` each."""
    def scene(count: int, _folder: Path) -> Json:
        return {"duration": 5, "robots": [{"at": [-2, -2]}], "world": {"objects": [
            {"box": [0.2, 0.2, 0.2], "mass": 1, "at": [*at, (0.2 + gap) * (layer + 1) - 0.1]}
            for at in grid(count // layers, pitch) for layer in range(layers)]}}
    return scene


def triangles(count: int, folder: Path) -> Json:
    write_fine_room(workloads.rover(), folder / f"{count}.obj", count, 1e-4)
    room = workloads.simrob_scenario(workloads.rover(), "ode")
    return room | {"world": {"ground": False, "objects": [{"mesh": f"{count}.obj", "up": "z"}]}, "duration": 600,
                   "robots": [room["robots"][0] | {"controller": f"{DRIVERS}/rule.so"}]}


def people(count: int, _folder: Path) -> Json:
    draw = random.Random(1)
    return {"duration": 30, "people": [{"at": [x + draw.uniform(-0.3, 0.3), y + draw.uniform(-0.3, 0.3)],
                                        "goal": [x + 200 * (-1) ** round(y), y]} for x, y in grid(count, 1)]}


def recorded_seconds(count: int, _folder: Path) -> Json:
    return {"extends": "office", "task": None, "duration": count}


SCENES: dict[str, tuple[int, Scene]] = {
    "Pioneers with `avoid`": (30, pioneers("ode", "avoid")),
    "The same, `kinematic`": (30, pioneers("kinematic", "avoid")),
    "Pioneers 2 m apart, with no walls": (30, pioneers_in_the_open),
    "Rovers of the swarm": (100, rovers("ode")),
    "Rovers, `kinematic`": (100, rovers("kinematic")),
    "Sonars on one robot": (30, sonars),
    "Boxes that fall apart from each other": (1000, boxes(0.5, 1, 0.5)),
    "Boxes in stacks of five": (1000, boxes(0.5, 5, 0.01)),
    "Boxes that touch on all sides": (1000, boxes(0.2, 1, 0.1)),
    "Triangles": (100_000, triangles),
    "People in counterflow": (1000, people),
    "Seconds of a recording of `office`": (300, recorded_seconds),
}


def measure(file: Path, *options: str) -> Cost:
    """GNU time starts it, since a child of this large process would count this one's memory as its own."""
    command = ["/usr/bin/time", "--quiet", "--format=%M", f"--output={file}.kb", str(DEFAULT_PROGRAM), "run", str(file),
               "--headless", "--in-process", "--set=physics.threads=1", *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"this failed: {' '.join(command[4:])}")
    return Cost(usage.ru_utime + usage.ru_stime, int(Path(f"{file}.kb").read_text()) * 1024 / 1e6)


def row(name: str, folder: Path, rounds: int) -> str:
    count, scene = SCENES[name]
    files = [folder / f"{size}.json" for size in (0, count, 10 * count)]
    files[0].write_text(json.dumps({"duration": 0.1, "robots": [{"model": "puck"}]}))
    for file in files[1:]:
        file.write_text(json.dumps(scene(int(file.stem), folder)))
    costs: list[list[Cost]] = [[], [], []]
    for turn in range(rounds):
        for file, own in zip(files, costs):
            own.append(measure(file, *[f"--record={file}.{turn}.db"] * (scene is recorded_seconds)))
    empty, few, many = (Cost(*map(statistics.median, zip(*own))) for own in costs)
    cells = [f"{few[i] - empty[i]:.{digits}f} and {many[i] - empty[i]:.{digits}f} | "
             f"{(many[i] - empty[i]) / (few[i] - empty[i]):.1f}" for i, digits in ((0, 2), (1, 0))]
    return f"| {name} | {count:,} and {10 * count:,} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default="", help="a word from the names of the scenes")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios")
    options = parser.parse_args()
    print("| What | How many | CPU seconds | Growth | MB | Growth |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in SCENES:
            if options.only in name:
                print(row(name, options.keep or Path(scratch), options.rounds), flush=True)


if __name__ == "__main__":
    main()
