#!/usr/bin/env python3
"""Writes random cases for tpcap.py, one for each seed.

    tests/bench/parking_cases.py FOLDER 1..30

They take turns: a parallel slot that is 0.6 to 1.2 m longer than the car, a bay off a narrow aisle, and a winding
passage among jagged rocks. The rocks stand 15 to 30 cm clear of a random drive, so there is always a way.
"""
import argparse
import cmath
import math
from pathlib import Path
from random import Random

from seeds import seed_range
from tpcap import FRONT, MAX_STEER, REAR, WHEELBASE, WIDTH, Case, Polygon, Pose


def block(left: float, right: float, low: float, high: float) -> Polygon:
    return [complex(left, low), complex(right, low), complex(right, high), complex(left, high)]


def slot(random: Random) -> Case:
    spare, share = random.uniform(0.6, 1.2), random.uniform(0.35, 0.65)
    kerb, far_side = -WIDTH / 2 - random.uniform(0.15, 0.4), WIDTH / 2 + random.uniform(3.5, 6)
    polygons = [block(-15, REAR - share * spare, -WIDTH / 2, WIDTH / 2), block(-15, 18, kerb - 0.3, kerb),
                block(FRONT + (1 - share) * spare, 18, -WIDTH / 2, WIDTH / 2), block(-15, 18, far_side, far_side + 1)]
    return Case((complex(random.uniform(-9, 9), 2.7), random.uniform(-0.1, 0.1)), (0, 0), polygons)


def bay(random: Random) -> Case:
    """The row of bays is one polygon with a notch."""
    side, back, aisle = WIDTH / 2 + random.uniform(0.15, 0.35), -FRONT + REAR - 0.3, random.uniform(4.2, 6)
    row = [complex(*corner) for corner in ((-16, 0), (-16, -6), (16, -6), (16, 0), (side, 0), (side, back),
                                           (-side, back), (-side, 0))]
    goal = random.choice([(complex(0, -FRONT), math.pi / 2), (complex(0, REAR), -math.pi / 2)])
    start = (complex(random.uniform(-10, 10), aisle / 2), random.choice([0, math.pi]) + random.uniform(-0.1, 0.1))
    return Case(start, goal, [row, block(-16, 16, aisle, aisle + 1)])


def gap_to(pose: Pose, point: complex) -> float:
    seen = (point - pose[0]) * cmath.rect(1, -pose[1])
    return max(REAR - seen.real, seen.real - FRONT, abs(seen.imag) - WIDTH / 2)


def passage(random: Random) -> Case:
    poses: list[Pose] = [(0, 0)]
    direction = random.choice([1, -1])
    for _ in range(7):
        direction *= -1 if random.random() < 0.2 else 1
        curvature = random.uniform(-0.9, 0.9) * math.tan(MAX_STEER) / WHEELBASE
        for _ in range(random.randint(20, 50)):
            place, yaw = poses[-1]
            step = 0.1 * direction
            poses.append((place + cmath.rect(step, yaw + step * curvature / 2), yaw + step * curvature))
    clearance = random.uniform(0.15, 0.3)
    rocks: list[Polygon] = []
    for _ in range(500):
        centre = random.choice(poses)[0] + cmath.rect(random.uniform(1.5, 6), random.uniform(0, math.tau))
        rock = [centre + cmath.rect(random.uniform(0.25, 1), math.tau * corner / 7) for corner in range(7)]
        near = [pose for pose in poses if gap_to(pose, centre) < 1 + clearance]
        outline = [a + (b - a) * step / 10 for a, b in zip(rock, rock[1:] + rock) for step in range(10)]
        if all(gap_to(pose, point) > clearance for point in outline for pose in near):
            rocks.append(rock)
    return Case(poses[0], poses[-1], rocks)


def as_text(case: Case, turn: float) -> str:
    """Turned, so that no wall lies along a map's cells."""
    def pair(point: complex) -> list[float]:
        turned = point * cmath.rect(1, turn)
        return [turned.real, turned.imag]

    numbers = [*pair(case.start[0]), case.start[1] + turn, *pair(case.goal[0]), case.goal[1] + turn,
               len(case.polygons), *map(len, case.polygons),
               *(number for polygon in case.polygons for corner in polygon for number in pair(corner))]
    return ",".join(map(str, numbers)) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("seeds", type=seed_range, help="FIRST..LAST")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for seed in options.seeds:
        random = Random(seed)
        case = (slot, bay, passage)[seed % 3](random)
        (options.folder / f"Case{seed}.csv").write_text(as_text(case, random.uniform(-math.pi, math.pi)))


if __name__ == "__main__":
    main()
