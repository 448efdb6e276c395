#!/usr/bin/python3
"""Compares the preset khepera-ir with a real Khepera's readings, as it turned near a wall and near a cylinder.

    PYTHONPATH=build/python tests/bench/real_infrared.py khepera_wall.sam khepera_round.sam

Each file has 20 distances, from 5 mm on in steps of 2 mm, and 180 headings for each. The eight sensors differ, so each
one's readings are turned to have their peak ahead, and their median is compared. The preset was fitted on the wall.
"""
import sys
from pathlib import Path

import numpy as np
import simrob
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ROBOT_RADIUS, CYLINDER_RADIUS = 0.0275, 0.0125  # m
GAPS = 0.005 + 0.002 * np.arange(20)
ANGLES = np.radians(np.arange(-60, 61, 2))


def read_samples(path: str) -> Floats:
    """By distance and by angle off the sensor's axis, from 0 to 1."""
    lines = [line.split() for line in Path(path).read_text().splitlines()[1:]]
    readings = np.array([line for line in lines if len(line) == 8], float).reshape(20, 180, 8) / 1023
    peaks = np.angle(np.exp(1j * np.radians(2 * np.arange(180))) @ readings.sum(axis=0), deg=True) / 2
    turned = [readings[:, (round(peak) + np.arange(-30, 31)) % 180, i] for i, peak in enumerate(peaks)]
    return np.asarray(np.median(turned, axis=0))


def simulate(is_wall: bool) -> Floats:
    """One sensor for each angle, so that the robot need not turn."""
    sensors = [{"name": f"s{i}", "preset": "khepera-ir", "yaw": angle, "sees_self": False,
                "at": [ROBOT_RADIUS * np.cos(angle), ROBOT_RADIUS * np.sin(angle), 0.2]}
               for i, angle in enumerate(ANGLES)]
    robot = {"drive": {"type": "differential", "track": 0.02, "wheel_radius": 0.005}, "sensors": sensors}
    rows = []
    for gap in GAPS:
        cylinder = {"cylinder": {"radius": CYLINDER_RADIUS, "height": 0.4}}
        shape = {"box": [2 * CYLINDER_RADIUS, 1, 0.4]} if is_wall else cylinder
        thing = shape | {"at": [ROBOT_RADIUS + gap + CYLINDER_RADIUS, 0, 0.2], "reflectance": 0.9}
        with simrob.Simulation({"world": {"objects": [thing]}, "robots": [robot], "noise": 0}, manual=True) as sim:
            rows.append([simrob.Get_Sensors(sim.robot())[f"s{i}"][0] for i in range(len(ANGLES))])
    return np.array(rows)


def main() -> None:
    for name, path in zip(("wall", "cylinder"), sys.argv[1:3]):
        real, ours = read_samples(path), simulate(name == "wall")
        is_lit = np.maximum(real, ours) > 0.03
        print(f"{name}: where either reads over 3%, they differ by {np.sqrt(((real - ours)[is_lit]**2).mean()):.1%} of "
              "the full scale (RMS)")
        for label, values in (("real", real), ("simulated", ours)):
            print(f"  {label:10} half scale at {1000 * np.interp(-0.5, -values[:, 30], GAPS):.1f} mm, and over "
                  f"{2 * (values[4] > 0.5).sum()} deg at 13 mm; ahead: {np.rint(1023 * values[5::2, 30]).astype(int)}")


if __name__ == "__main__":
    main()
