#!/usr/bin/env python3
"""Races simrob.gym.VectorEnv against MuJoCo's Python bindings, on the rover and on all cores.

`./dev bench-gym` installs what it needs and runs it. A step is 0.1 s, and ends with a scan of 360 beams.
"""
import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import simrob.gym

import workloads
from gym_policy import LOAD, Lap, policy
from race import LEAST_PACE, spread
from racers import DRIVERS, PERIOD


def run_simrob(count: int, steps: int) -> Lap:
    env = simrob.gym.VectorEnv(workloads.simrob_scenario(LOAD, "ode"), count, sensors=["scan"], duration=1e6)
    robot = env.simulations[0].robot().description
    greatest = np.array([robot.max_speed, robot.max_turn_rate])
    scans, _ = env.reset(seed=1)
    start = time.perf_counter()
    for _ in range(steps):
        scans = env.step(policy(scans) / greatest)[0]
    seconds = time.perf_counter() - start
    distance = sum(simulation.result()["robots"][0]["distance"] for simulation in env.simulations)
    env.close()
    return Lap(count * steps / seconds, distance / (count * steps * PERIOD))


def run_mujoco(count: int, steps: int) -> Lap:
    """Each core has its own process and policy. They never wait for each other, which no learner could allow."""
    cores = len(os.sched_getaffinity(0))
    command = [str(DRIVERS.parent / "mujoco-python/bin/python"), "-B", str(Path(__file__).with_name("gym_mujoco.py")),
               str(count // cores), str(steps)]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(cores)]
    laps = [Lap(*map(float, process.communicate()[0].split())) for process in processes]
    return Lap(sum(lap.steps_a_second for lap in laps), min(lap.pace for lap in laps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--count", type=int, default=64, help="of environments")
    parser.add_argument("--steps", type=int, default=600, help="of each")
    options = parser.parse_args()
    laps = [run(options.count, options.steps) for _ in range(options.rounds) for run in (run_simrob, run_mujoco)]
    if min(lap.pace for lap in laps) < LEAST_PACE:
        sys.exit(f"robots have got stuck: {laps}")
    ours, theirs = ([lap.steps_a_second for lap in laps[side::2]] for side in (0, 1))
    print(f"Steps a second: VectorEnv {spread(ours, 0)}, MuJoCo {spread(theirs, 0)}; "
          f"ratio {spread([one / other for one, other in zip(ours, theirs)], 1)}; "
          f"robots' mean m/s {laps[0].pace:.2f}, {laps[1].pace:.2f}")


if __name__ == "__main__":
    main()
