#!/usr/bin/python3
"""The library's costs, and that it gives the bits of `simrob run`. Run `./dev test` first, which builds its C++ side.

    PYTHONPATH=build/python tests/bench/library.py
"""
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable

import simrob

BUILD = Path(__file__).resolve().parents[2] / "build"
ROUNDS = 15
TICKS = 2000
SCENARIOS = ["parking", "office", "convoy", "crossing", "airport", "errands", "tetra_l3j", "clutter"]


def milliseconds(call: Callable[[int], object], count: int) -> str:
    times = []
    for index in range(count):
        start = time.perf_counter()
        call(index)
        times.append(1e3 * (time.perf_counter() - start))
    return f"{statistics.median(times):.2f} ms (median; 95% within {statistics.quantiles(times, n=20)[-1]:.2f})"


def python_tick() -> tuple[float, int]:
    sim = simrob.Simulation("parking", set={"task": None}, duration=1e6, manual=True)
    robot = sim.robot()
    start = time.perf_counter()
    for tick in range(TICKS):
        front = simrob.Get_Sensors(robot)["front"].range()
        simrob.Send_Command(robot, simrob.steer(min(front, 1) * (1 if tick % 100 < 50 else -1), 0))
        sim.step()
    return (time.perf_counter() - start) / TICKS, int(sim.result()["hash"], 16)


def compare_languages() -> bool:
    rounds = []
    for _ in range(ROUNDS):
        seconds, digest = subprocess.check_output([BUILD / "tests/stepping", str(TICKS)]).split()
        rounds.append((float(seconds), int(digest), *python_tick()))
    cpp, python = (1e6 * min(one[column] for one in rounds) for column in (0, 2))  # others' load only adds time
    print(f"a tick of parking: {cpp:.1f} us from C++, {python:.1f} us from Python, {python - cpp:.1f} us more")
    return all(one[1] == one[3] for one in rounds)


def wander(sim: simrob.Simulation, ticks: int) -> str:
    chance = random.Random(1)
    robot = sim.robot()
    for _ in range(ticks):
        if robot.description.wheel_count > 0:
            simrob.Send_Command(robot, simrob.arc(robot, chance.random() * robot.description.max_speed / 4, 0.05))
        sim.step()
    return str(sim.result()["hash"])


def count_differences(scenario: str) -> int:
    """Of three: by library, after a reset, and after a restore."""
    command = [str(BUILD / "bin/simrob"), "run", scenario, "--seed=7", "--duration=20", "--headless", "--json"]
    expected = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["hash"]
    sim = simrob.Simulation(scenario, seed=7, duration=20)
    hashes = [sim.run()["hash"]]
    sim.reset(8)
    sim.run()
    sim.reset(7)
    hashes.append(sim.run()["hash"])
    differences = sum(digest != expected for digest in hashes)
    if sim.truth()["robots"]:
        sim = simrob.Simulation(scenario, seed=7, manual=True, set={"task": None, "robots.0.task": None}, duration=1e4)
        wander(sim, 50)
        saved = sim.save()
        first = wander(sim, 200)
        sim.restore(saved)
        differences += wander(sim, 200) != first
    return int(differences)


def main() -> None:
    manual = simrob.Simulation("parking", manual=True)
    manual.robot()
    print("reset of parking to a new street:", milliseconds(manual.reset, 1000))
    print("  to the same street:", milliseconds(lambda _: manual.reset(), 1000))
    print("  with a new process for park_fsa:", milliseconds(simrob.Simulation("parking").reset, 200))
    saved = manual.save()
    print("save:", milliseconds(lambda _: manual.save(), 1000))
    print("restore:", milliseconds(lambda _: manual.restore(saved), 1000))
    is_same = compare_languages()
    differences = sum(map(count_differences, SCENARIOS))
    print(f"hashes that differ, in {len(SCENARIOS)} scenarios: {differences}; from C++ to Python: {int(not is_same)}")
    sys.exit(differences > 0 or not is_same)


if __name__ == "__main__":
    main()
