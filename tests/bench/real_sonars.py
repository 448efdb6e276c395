#!/usr/bin/python3
"""Compares both sonar models with a real ring of 24, whose robot followed the wall of a room.

    PYTHONPATH=build/python tests/bench/real_sonars.py wall_following_24.csv

The file has 9 rows a second, and no plan of the room. So a room of a likely size stands in, and the
surfaces' `roughness` and the sonars' `fading` are fitted on its first half. The second half, and rooms with other
furniture, are for the comparison.
"""
import math
import sys
from typing import Any

import numpy as np
import simrob
from numpy.typing import NDArray

Floats = NDArray[np.float64]
MOST = 5  # m


def figures(ranges: Floats) -> Floats:
    """The shares without an echo and of jumps by over 0.5 m, and the median range of an echo."""
    jumps = np.abs(np.diff(ranges, axis=0)) > 0.5
    return np.array([(ranges >= MOST).mean(), jumps.mean(), np.median(ranges[ranges < MOST])])


def room(sonar: dict[str, Any], roughness: float) -> dict[str, Any]:
    """Of 6.4 by 4.8 m, with furniture along its walls. The robot is about as large as a SCITOS G5."""
    walls = [{"box": size, "at": [sign * x, sign * y, 1]} for sign in (-1, 1)
             for size, x, y in (([6.8, 0.2, 2], 0, 2.5), ([0.2, 5, 2], 3.3, 0))]
    cupboards = [{"box": [{"uniform": [0.4, 1.2]}, {"uniform": [0.3, 0.6]}, 1],
                  "at": [{"uniform": [x - 0.6, x + 0.6]}, y, 0.5]} for x in (-1.6, 1.6) for y in (-2.3, 2.3)]
    ring = [{"name": f"s{i}", "type": "sonar", **sonar, "range": [0.1, MOST], "cone": "25deg", "sigma": 0.003,
             "at": [0.29 * math.cos(i * math.pi / 12), 0.29 * math.sin(i * math.pi / 12), 0.25],
             "yaw": i * math.pi / 12, "rate": 9, "sequenced": True} for i in range(24)]
    robot = {"drive": {"type": "differential", "track": 0.4, "wheel_radius": 0.1}, "sensors": ring, "at": [0, 1.3],
             "body": {"cylinder": {"radius": 0.29, "height": 0.5}, "at": [0, 0, 0.3]}}
    return {"world": {"objects": [one | {"roughness": roughness} for one in walls + cupboards]}, "robots": [robot],
            "control_rate": 9, "physics": {"engine": "kinematic", "step": 1 / 216}}


def drive_round(sonar: dict[str, Any], roughness: float, seed: int) -> Floats:
    """Clockwise, at the real robot's four laps in ten minutes, and weaving as its four moves made it."""
    corners = [(2.3, 1.3), (2.3, -1.3), (-2.3, -1.3), (-2.3, 1.3)]
    rows = []
    with simrob.Simulation(room(sonar, roughness), seed=seed, manual=True, duration=150) as sim:
        while not sim.done:
            sensors, pose = simrob.Get_Sensors(sim.robot()), sim.truth()["robots"][0]["pose"]
            rows.append([sensors[f"s{i}"].range() for i in range(24)])
            dx, dy = corners[0][0] - pose["x"], corners[0][1] - pose["y"]
            if math.hypot(dx, dy) < 0.3:
                corners.append(corners.pop(0))
            error = math.remainder(math.atan2(dy, dx) - pose["yaw"] + 0.25 * math.sin(sim.time / 2), math.tau)
            simrob.Send_Command(sim.robot(), simrob.turn(0.1, max(-0.4, min(error, 0.4))))
            sim.step()
    return np.array(rows)


def main() -> None:
    real = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, usecols=range(24))
    first, second = (figures(half) for half in np.array_split(real, 2))
    tried = {(roughness, fading): figures(drive_round({"model": "acoustic", "fading": fading}, roughness, seed=1))
             for roughness in (0.2, 0.3) for fading in (0, 0.05, 0.1, 0.15)}
    roughness, fading = min(tried, key=lambda pair: float(np.abs(tried[pair][:2] / first[:2] - 1).max()))
    rows = {"real, first half": first, **{f"roughness and fading {pair}": one for pair, one in tried.items()},
            "real, second half": second}
    sonars: list[dict[str, Any]] = [{"model": "acoustic", "fading": fading}, {"model": "acoustic"}, {"model": "cone"}]
    for sonar in sonars:
        rooms = [figures(drive_round(sonar, roughness, seed)) for seed in (2, 3, 4)]
        rows[f"{sonar} at {roughness}"] = np.mean(rooms, axis=0)
    for name, (silent, jumps, median) in rows.items():
        print(f"{name:46} no echo {silent:6.1%}   jumps {jumps:6.1%}   median {median:.2f} m")


if __name__ == "__main__":
    main()
