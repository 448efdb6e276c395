#!/usr/bin/env python3
"""Measures what it costs in each tick to run a controller outside the host, and how soon --watch restarts."""
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = str(Path(__file__).resolve().parents[2] / "build/bin/simrob")
ROUNDS = 15


def microseconds_a_tick(*options: str) -> float:
    command = [PROGRAM, "run", "--headless", "--json", "--set", "task=null", *options]
    result = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    return float(1e6 * result["wall_time"] / (10 * result["sim_time"]))


def print_cost(name: str, *options: str) -> None:
    """The two ways take turns, so that a change in the machine's pace hits both."""
    costs = sorted(microseconds_a_tick(*options) - microseconds_a_tick(*options, "--in-process") for _ in range(ROUNDS))
    print(f"{name}: {statistics.median(costs):.1f} us a tick (from {costs[0]:.1f} to {costs[-1]:.1f})")


def print_restart_time(base: str) -> None:
    """From saving the scenario to the result of its one tick. It opens a window if there is a display."""
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder) / "watched.yaml"
        text = f"extends: {base}\nduration: 0.1\ntask: null\n"
        scenario.write_text(text)
        command = [PROGRAM, "run", str(scenario), "--watch", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            assert run.stdout is not None
            run.stdout.readline()
            times = []
            for _ in range(ROUNDS):
                time.sleep(0.5)
                start = time.monotonic()
                scenario.write_text(text)
                run.stdout.readline()
                times.append(time.monotonic() - start)
            run.terminate()
    print(f"--watch, {base}: {statistics.median(times):.2f} s (at most {max(times):.2f})")


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(__doc__)
    print_cost("the puck", "line", "--duration", "1000", "--controller", "constant")
    print_cost("the Mini-Baja", "parking", "--duration", "500", "--controller", "constant",
               "--set", "physics.engine=kinematic")
    print_cost("one parking episode, with the worker's first and last moments", "parking")
    print_restart_time("office")
    print_restart_time("parking")
