#!/usr/bin/env python3
"""Parks a car with `navigate` in each case of the TPCAP benchmark, in the `ode` engine with noise.

    tests/bench/tpcap.py FOLDER [--cell 0.05] [--no-map] [--no-lasers] [-j N] [any options of `simrob run`]

FOLDER holds Case*.csv. Each is one line: x, y and yaw of the start and of the goal, the number of polygons, the number
of corners of each, and then all the corners. parking_cases.py writes more. A case is met if the car says that it is
done, has touched nothing, and truly stands within 10 cm and 3 degrees of the goal.
"""
import argparse
import json
import math
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seeds import DEFAULT_PROGRAM, Result, run, seed_range

REAR, FRONT, WIDTH, WHEELBASE, MAX_STEER = -0.929, 3.76, 1.942, 2.8, 0.75  # m from the rear axle, and rad
WITHIN, WITHIN_YAW = 0.1, math.radians(3)
HEIGHT = 1.5  # m, of the obstacles

Pose = tuple[complex, float]
Polygon = list[complex]


@dataclass
class Case:
    start: Pose
    goal: Pose
    polygons: list[Polygon]


def read_case(path: Path) -> Case:
    """Shifted by whole metres so that it starts near the origin, since some lie billions of metres away."""
    numbers = [float(word) for word in path.read_text().replace(",", " ").split()]
    shift = complex(round(numbers[0]), round(numbers[1]))
    first = 7 + int(numbers[6])
    corners = (complex(x, y) - shift for x, y in zip(numbers[first::2], numbers[first + 1::2]))
    return Case((complex(*numbers[0:2]) - shift, numbers[2]), (complex(*numbers[3:5]) - shift, numbers[5]),
                [[next(corners) for _ in range(int(count))] for count in numbers[7:first]])


def prisms(polygons: list[Polygon]) -> str:
    """As an OBJ file, with the faces looking outwards."""
    lines: list[str] = []
    for given in polygons:
        corners = [corner for corner, before in zip(given, given[-1:] + given) if corner != before]
        if sum((a.conjugate() * b).imag for a, b in zip(corners, corners[1:] + corners)) < 0:
            corners.reverse()
        count = len(corners)
        lines += [f"v {corner.real:.6f} {corner.imag:.6f} {z}" for z in (0, HEIGHT) for corner in corners]
        lines += [f"f {i - 2 * count} {(i + 1) % count - 2 * count} {(i + 1) % count - count} {i - count}"
                  for i in range(count)]
        lines.append("f " + " ".join(str(i - count) for i in range(count)))
    return "\n".join(lines) + "\n"


def car(has_lasers: bool) -> dict[str, Any]:
    """The benchmark's size and limits. The noise and the lasers are those of the Mini-Baja in `car_park`."""
    laser = {"preset": "ust-10lx", "beams": 271, "rate": 10, "range": [0.06, 30]}
    lasers = [laser | {"name": "front", "at": [FRONT, WIDTH / 2, 1.1], "yaw": "45deg"},
              laser | {"name": "rear", "at": [REAR, -WIDTH / 2, 1.1], "yaw": "-135deg"}]
    return {"drive": {"type": "ackermann", "wheelbase": WHEELBASE, "track": 1.6, "wheel_radius": 0.33,
                      "wheel_width": 0.2, "max_speed": 2.5, "max_accel": 1, "max_steer": MAX_STEER,
                      "max_steer_rate": 0.5, "noise": 0.02, "steer_noise": "0.7deg"},
            "body": {"box": [FRONT - REAR, WIDTH, 0.8], "at": [(FRONT + REAR) / 2, 0, 0.6], "mass": 1500},
            "sensors": [*(lasers if has_lasers else []), {"name": "wheels", "type": "encoder", "ticks": 1000}]}


def write_scenario(options: argparse.Namespace, case: Case, path: Path) -> None:
    (start, start_yaw), (goal, goal_yaw) = case.start, case.goal
    path.with_suffix(".obj").write_text(prisms(case.polygons))
    robot = {"name": "car", "model": car(not options.no_lasers), "at": [start.real, start.imag], "yaw": start_yaw}
    scenario = {"world": {"objects": [{"name": "obstacles", "mesh": path.with_suffix(".obj").name}]},
                "robots": [robot], "physics": {"engine": "ode"}, "duration": 600}
    params: dict[str, Any] = {}
    if options.no_map:
        goal, goal_yaw = (goal - start) / complex(math.cos(start_yaw), math.sin(start_yaw)), goal_yaw - start_yaw
    else:
        path.write_text(json.dumps(scenario))
        subprocess.run([DEFAULT_PROGRAM, "map", path, "--out", path.with_suffix(".yaml"), "--resolution", options.cell],
                       check=True, stdout=subprocess.DEVNULL)
        params = {"map": path.with_suffix(".yaml").name, "start": [start.real, start.imag, start_yaw]}
    robot |= {"controller": "navigate", "params": params | {"goal": [goal.real, goal.imag], "goal_yaw": goal_yaw}}
    path.write_text(json.dumps(scenario))


def judge(case: Case, result: Result) -> Result:
    robot = result["robots"][0]
    pose = robot["pose"]
    miss = abs(complex(pose["x"], pose["y"]) - case.goal[0])
    yaw_miss = abs(math.remainder(pose["yaw"] - case.goal[1], math.tau))
    is_met = result["outcome"] == "done" and robot["contacts"] == 0 and miss <= WITHIN and yaw_miss <= WITHIN_YAW
    return result | {"met": is_met, "miss": miss, "yaw_miss": yaw_miss}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cases", type=int, nargs="+", help="their numbers (default: all)")
    parser.add_argument("--seeds", type=seed_range, default=range(10001, 10002), help="FIRST..LAST")
    parser.add_argument("--cell", default="0.05", help="the map's resolution")
    parser.add_argument("--no-map", action="store_true")
    parser.add_argument("--no-lasers", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios")
    parser.add_argument("-j", "--jobs", type=int, default=2)
    options, passed_on = parser.parse_known_args()
    numbers = options.cases or sorted(int(path.stem[4:]) for path in options.folder.glob("Case*.csv"))
    if not numbers:
        parser.error(f"{options.folder} holds no Case*.csv")

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        def drive(number: int) -> list[Result]:
            case = read_case(options.folder / f"Case{number}.csv")
            path = Path(options.keep or scratch, f"{number}.json")
            write_scenario(options, case, path)
            command = [str(DEFAULT_PROGRAM), "run", str(path), "--headless", "--json", *passed_on]
            return [judge(case, run(command, seed)) for seed in options.seeds]

        results: list[Result] = []
        for number, runs in zip(numbers, pool.map(drive, numbers)):
            results += runs
            for result in runs:
                robot = result["robots"][0]
                verdict = "met" if result["met"] else f"MISSED: {robot['contacts']} contacts, {robot['state']}"
                print(f"case {number:2}, seed {result['seed']}: {100 * result['miss']:4.1f} cm, "
                      f"{math.degrees(result['yaw_miss']):.2f} deg, {result['sim_time']:3.0f} s, {verdict}", flush=True)

    met = [result for result in results if result["met"]]
    print(f"{len(met)} of {len(results)} met; {sum(result['robots'][0]['contacts'] > 0 for result in results)} touched")
    if met:
        print(f"of those met: at worst {100 * max(result['miss'] for result in met):.1f} cm and "
              f"{math.degrees(max(result['yaw_miss'] for result in met)):.2f} deg; "
              f"median {statistics.median(result['sim_time'] for result in met):.0f} s")


if __name__ == "__main__":
    main()
