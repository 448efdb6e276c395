#!/usr/bin/env python3
"""Compares the simulated laser with a real one, on a CARMEN log whose poses are corrected.

Builds a ROS map from every other scan, simulates the others in it at their logged poses, and prints the errors.
"""
import argparse
import json
import math
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

DEFAULT_PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/simrob"
NO_RETURN = 80.0  # m
LASER_HEIGHT = 1.0  # m


@dataclass
class Scan:
    x: float
    y: float
    heading: float
    ranges: Floats

    @property
    def step(self) -> float:
        """The beams start 90 degrees to the right, and are a whole or half degree apart."""
        return math.pi / (len(self.ranges) // 2 * 2)

    def returns(self) -> tuple[Floats, Floats]:
        """The range and the direction in the world of each beam that came back."""
        bearings = self.heading - math.pi / 2 + self.step * np.arange(len(self.ranges))
        returned = self.ranges < NO_RETURN
        return self.ranges[returned], np.column_stack([np.cos(bearings), np.sin(bearings)])[returned]


def read_scans(log: Path) -> list[Scan]:
    scans = []
    for words in map(str.split, log.read_text().splitlines()):
        if words and words[0] == "FLASER":
            count = int(words[1])
            x, y, heading = map(float, words[2 + count:5 + count])
            scans.append(Scan(x, y, heading, np.array(words[2:2 + count], dtype=float)))
    return scans


def write_map(scans: list[Scan], resolution: float, least_hit_share: float, folder: Path) -> Path:
    """A cell is occupied if enough of the beams that enter it end there. One that no beam enters is unknown."""
    # A beam stops at a cell's near side, so the cell that stands for its end is the one half a cell farther on.
    ends = np.vstack([[scan.x, scan.y] + (ranges[:, None] + resolution / 2) * ways
                      for scan in scans for ranges, ways in [scan.returns()]])
    origin = ends.min(axis=0) - 1
    width, height = np.ceil((ends.max(axis=0) + 1 - origin) / resolution).astype(int)

    def cells_at(points: Floats) -> NDArray[np.int64]:
        columns, rows = ((points - origin) // resolution).astype(np.int64).T
        return np.asarray(rows * width + columns)

    hits = np.bincount(cells_at(ends), minlength=width * height)
    passes = np.zeros_like(hits)
    for scan in scans:
        for length, way in zip(*scan.returns()):
            along = np.arange(0, length - resolution, resolution / 2)
            passes[cells_at([scan.x, scan.y] + along[:, None] * way)] += 1

    occupied = (hits > 0) & (hits >= least_hit_share * (hits + passes))
    greys = np.where(occupied, 0, np.where(passes > 0, 254, 205)).astype(np.uint8).reshape(height, width)
    (folder / "map.pgm").write_bytes(f"P5 {width} {height} 255\n".encode() + greys[::-1].tobytes())
    description = folder / "map.yaml"
    description.write_text(json.dumps({"image": "map.pgm", "resolution": resolution, "origin": [*origin, 0]}))
    return description


def simulate(program: str, scans: list[Scan], map_file: Path, unknown: str) -> Floats:
    """One robot, parked beside the map, carries a laser at every pose."""
    corner_x, corner_y, _ = json.loads(map_file.read_text())["origin"]
    x, y = corner_x - 2, corner_y - 2
    lasers = []
    for index, scan in enumerate(scans):
        fov = scan.step * (len(scan.ranges) - 1)
        lasers.append({"name": f"scan{index}", "type": "laser", "beams": len(scan.ranges), "fov": fov,
                       "at": [scan.x - x, scan.y - y, LASER_HEIGHT], "range": [0, NO_RETURN],
                       "yaw": math.remainder(scan.heading - math.pi / 2 + fov / 2, math.tau)})
    robot = {"drive": {"type": "differential", "track": 0.3, "wheel_radius": 0.1}, "at": [x, y], "sensors": lasers}
    scenario = map_file.with_name("scenario.json")
    scenario.write_text(json.dumps({"world": {"objects": [{"map": map_file.name, "unknown": unknown}]},
                                    "robots": [robot], "duration": 0, "noise": False}))
    output = subprocess.run([program, "run", str(scenario), "--headless", "--json"], stdout=subprocess.PIPE, check=True)
    readings = json.loads(output.stdout)["robots"][0]["readings"]
    return np.array([float(value) for laser in lasers for value in readings[laser["name"]]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--resolution", type=float, default=0.03, help="of the map, in metres")
    parser.add_argument("--hit-share", type=float, default=0.3, help="of the beams that must end in an occupied cell")
    parser.add_argument("--unknown", choices=["wall", "free"], default="wall")
    parser.add_argument("--program", default=str(DEFAULT_PROGRAM))
    options = parser.parse_args()

    scans = read_scans(options.log)
    with tempfile.TemporaryDirectory() as folder:
        map_file = write_map(scans[0::2], options.resolution, options.hit_share, Path(folder))
        simulated = simulate(options.program, scans[1::2], map_file, options.unknown)
    real = np.concatenate([scan.ranges for scan in scans[1::2]])
    errors = np.abs(simulated - real)[real < NO_RETURN]  # infinite where the simulated beam met nothing
    print(json.dumps({"beams": len(errors), "median_error": np.median(errors), "within_10cm": np.mean(errors <= 0.1)}))


if __name__ == "__main__":
    main()
