#!/usr/bin/env python3
"""What each bundled controller's step costs, beside the simulation of its robot. Run `./dev bench` first."""
import json
import os
import re
import statistics
import subprocess

from racers import DRIVERS, PERIOD
from seeds import DEFAULT_PROGRAM

PLUGINS = DEFAULT_PROGRAM.parents[1] / "lib/simrob/plugins"
SEEDS = range(10001, 10004)
# A controller, its scenario, the place of its robot there, and more options.
CASES: list[tuple[str, str, int, list[str]]] = [
    ("avoid", "office", 0, []),
    ("avoid", "playpen", 0, []),
    ("avoid", "playpen", 0, ["--robot=kit_car"]),
    ("wall_follow", "office", 0, []),
    ("line_follow", "line", 0, []),
    ("leader", "convoy", 0, []),
    ("follower", "convoy", 1, []),
    ("give_way", "crossing", 0, []),
    ("gait", "hexa_l3j", 0, []),
    ("reflex_gait", "rough_ground", 0, []),
    ("park_fsa", "parking", 0, []),
    ("park_jordan", "parking", 0, [f"--param=weights={PLUGINS}/park_jordan.weights"]),
    ("navigate", "errands", 0, []),
]


def costs(controller: str, scenario: str, place: int, options: list[str], seed: int) -> tuple[float, float]:
    """Of the controller and of one robot's simulation, in microseconds to 0.1 simulated seconds."""
    command = [str(DEFAULT_PROGRAM), "run", scenario, "--headless", "--json", "--in-process", f"--seed={seed}",
               f"--set=robots.{place}.controller={DRIVERS}/timed.so", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False,
                          env=os.environ | {"SIMROB_TIMED": f"{PLUGINS}/{controller}.so"})
    found = re.search(r"seconds in steps: (\S+)", done.stderr)
    if not found:
        raise SystemExit(f"{controller} did not run in {scenario}: {done.stdout}{done.stderr}")
    result, own = json.loads(done.stdout), float(found[1])
    unit = 1e-6 * result["sim_time"] / PERIOD
    return own / unit, (result["wall_time"] - own) / len(result["robots"]) / unit


def main() -> None:
    print("| Controller | Scenario | Its µs | The simulation's | Ratio |\n" + "|---" * 5 + "|")
    for controller, scenario, place, options in CASES:
        runs = [costs(controller, scenario, place, options, seed) for seed in SEEDS]
        own, rest = (statistics.median(column) for column in zip(*runs))
        print(f"| `{controller}` | `{scenario}` | {own:.1f} | {rest:.1f} | {own / rest:.2f} |", flush=True)


if __name__ == "__main__":
    main()
