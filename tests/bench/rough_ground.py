#!/usr/bin/env python3
"""Counts the crossings of `rough_ground` by `reflex_gait`, with each kind of feedback off, and by the open-loop `gait`.

    tests/bench/rough_ground.py tetra_l3j --cases full half_step --seeds 10001..10100
"""
import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from seeds import DEFAULT_PROGRAM

WORLDS = Path(__file__).resolve().parents[2] / "worlds"
HALF_STEP = ["--set", "physics.step=5ms"]
TALL_STONES = ["--set", "let.tallest_stone=0.065"]
CASES: dict[str, list[str]] = {
    "full": [],
    "half_step": HALF_STEP,
    "no_steering": ["--param", "steering=false"],
    "no_balance": ["--param", "balance=false"],
    "no_contacts": ["--param", "contacts=false"],
    "only_steering": ["--param", "balance=false", "--param", "contacts=false"],
    "tall": TALL_STONES,
    "tall_no_contacts": [*TALL_STONES, "--param", "contacts=false"],
    # The finest step that a bundled table was bred at.
    "open_loop": HALF_STEP,
    "open_loop_straight": [*HALF_STEP, "--set", "let.away=0"],
}


def open_loop_scenario(robot: str, folder: Path) -> Path:
    """`rough_ground`, with the table from the robot's own scenario."""
    own = (WORLDS / f"{robot}.yaml").read_text()
    scenario = folder / "open_loop.yaml"
    scenario.write_text("extends: rough_ground\n" + own[own.index("robots:"):own.index("task:")])
    return scenario


def row(robot: str, case: str, options: list[str], folder: Path) -> str:
    scenario = open_loop_scenario(robot, folder) if case.startswith("open_loop") else "rough_ground"
    command = [str(DEFAULT_PROGRAM), "batch", str(scenario), "--robot", robot, *CASES[case], *options, "--json"]
    [result] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["variants"]
    means = {name: float(metric["mean"]) for name, metric in result["metrics"].items()}
    causes = "; ".join(f"{failure['count']} {failure['cause']}" for failure in result["failures"][:3])
    return (f"| `{robot}` | {case} | {result['successes']} of {result['episodes']} | {means['progress']:.1f} m | "
            f"{means['time']:.0f} s | {means['deviation']:.2f} m | {causes} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("robots", nargs="+")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--seeds", default="10001..10100")
    options, passed_on = parser.parse_known_args()
    print("| Robot | Case | Crossed | Progress | Time | Deviation | Commonest failures |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for robot in options.robots:
            for case in options.cases:
                print(row(robot, case, ["--seeds", options.seeds, *passed_on], Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
