#!/usr/bin/env python3
"""Races simrob.gym.VectorEnv against MuJoCo's Python bindings, on the rover and on all cores.

`./dev bench-gym` installs what it needs and runs it. A step is 0.1 s, and ends with a scan of 360 beams.
"""
import argparse
import math
import multiprocessing
import os
import sys
import time
from typing import NamedTuple

import mujoco  # type: ignore[import-not-found]
import numpy as np
import simrob.gym
from numpy.typing import NDArray

import workloads
from race import LEAST_PACE, spread
from racers import PERIOD

Floats = NDArray[np.float64]

LOAD = workloads.rover()
BEARINGS = -math.pi + 2 * math.pi * np.arange(LOAD.beams) / LOAD.beams
AHEAD = slice(*np.searchsorted(BEARINGS, [-0.6, 0.6]))
HALF_TRACK, WHEEL_RADIUS = 0.18, 0.1


class Lap(NamedTuple):
    steps_a_second: float
    pace: float  # the robots' mean speed, in m/s


def policy(scans: NDArray[np.float32]) -> Floats:
    """Speeds and turn rates, from ranges as shares of the greatest. Even robots turn left, and odd ones right."""
    is_blocked = scans[:, AHEAD].min(axis=1) < 0.7 / LOAD.range
    return np.column_stack([0.5 * ~is_blocked, 1.5 * is_blocked * (-1) ** np.arange(len(scans))])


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


def run_mujoco_on_one_core(count: int, steps: int) -> Lap:
    model = mujoco.MjModel.from_xml_string(workloads.mujoco_model(LOAD))
    worlds = [mujoco.MjData(model) for _ in range(count)]
    body = model.site_bodyid[0]
    rays = np.column_stack([np.cos(BEARINGS), np.sin(BEARINGS), np.zeros(LOAD.beams)])
    ranges, geoms = np.full((count, LOAD.beams), LOAD.range, float), np.zeros(LOAD.beams, np.int32)
    to_wheels = np.array([[1, 1], [-HALF_TRACK, HALF_TRACK]]) / WHEEL_RADIUS
    distance = 0.0
    start = time.perf_counter()
    for _ in range(steps):
        moves = policy((np.where(ranges < 0, LOAD.range, ranges) / LOAD.range).astype(np.float32))
        for data, wheels, scan in zip(worlds, moves @ to_wheels, ranges):
            data.ctrl = wheels
            mujoco.mj_step(model, data, nstep=10)
            directions = (rays @ data.xmat[body].reshape(3, 3).T).ravel()
            mujoco.mj_multiRay(model, data, data.site_xpos[0], directions, None, True, body, geoms, scan, None,
                               LOAD.beams, LOAD.range)
        distance += math.hypot(*worlds[0].qvel[:2]) * PERIOD
    return Lap(count * steps / (time.perf_counter() - start), distance / (steps * PERIOD))


def run_mujoco(count: int, steps: int) -> Lap:
    """Each core has its own process and policy. They never wait for each other, which no learner could allow."""
    cores = len(os.sched_getaffinity(0))
    with multiprocessing.get_context("spawn").Pool(cores) as pool:
        laps = pool.starmap(run_mujoco_on_one_core, [(count // cores, steps)] * cores, chunksize=1)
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
