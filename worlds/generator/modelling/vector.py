"""Points and directions in space."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Span = tuple[float, float]  # low and high along one axis


@dataclass(frozen=True, slots=True)
class Vec:
    x: float
    y: float
    z: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def __neg__(self) -> Vec:
        return self * -1

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(self.y * other.z - self.z * other.y,
                   self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def towards(self, other: Vec, fraction: float) -> Vec:
        return self + (other - self) * fraction

    def turned(self, axis: Vec, angle: float) -> Vec:
        """Rodrigues' rotation, right-handed about the unit vector `axis`."""
        cos, sin = math.cos(angle), math.sin(angle)
        return self * cos + axis.cross(self) * sin + axis * (axis.dot(self) * (1 - cos))

    def mirrored(self) -> Vec:
        """The same point on the other side of the plane y = 0."""
        return Vec(self.x, -self.y, self.z)

    def snapped(self) -> Vec:
        """Rounded to a micrometre, so that points which differ only by rounding error compare equal."""
        return Vec(round(self.x, 6) + 0.0, round(self.y, 6) + 0.0, round(self.z, 6) + 0.0)  # + 0.0 makes -0 into 0


ORIGIN = Vec(0, 0, 0)
X = Vec(1, 0, 0)
Y = Vec(0, 1, 0)
Z = Vec(0, 0, 1)


def mean(points: Sequence[Vec]) -> Vec:
    return sum(points, ORIGIN) * (1 / len(points))


def across_and_up(facing: Vec) -> tuple[Vec, Vec]:
    """Right and up for someone looking at a surface whose unit normal is `facing`. On a floor they are x and y."""
    level = Z.cross(facing)
    across = level.unit() if level.length() > 1e-6 else X
    return across, facing.cross(across)
