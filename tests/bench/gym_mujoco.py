"""MuJoCo's side of gym_race.py, on one core:  gym_mujoco.py COUNT STEPS"""
import math
import sys
import time

import mujoco  # type: ignore[import-not-found]
import numpy as np

import workloads
from gym_policy import BEARINGS, LOAD, Lap, policy
from racers import PERIOD

HALF_TRACK, WHEEL_RADIUS = 0.18, 0.1


def run(count: int, steps: int) -> Lap:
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


if __name__ == "__main__":
    print(*run(int(sys.argv[1]), int(sys.argv[2])))
