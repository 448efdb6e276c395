"""Outlines to extrude and loft, and paths for tubes to follow."""

import math
from collections.abc import Sequence

from .vector import Span, Vec, across_and_up


def circle(radius: float, sides: int, z: float = 0) -> list[Vec]:
    """Counter-clockwise about the z axis, starting on +x."""
    angles = (math.tau * side / sides for side in range(sides))
    return [Vec(radius * math.cos(angle), radius * math.sin(angle), z) for angle in angles]


def rectangle(x: Span, y: Span, z: float = 0) -> list[Vec]:
    """Counter-clockwise seen from above, starting at the low corner."""
    return [Vec(x[0], y[0], z), Vec(x[1], y[0], z), Vec(x[1], y[1], z), Vec(x[0], y[1], z)]


def rounded_rectangle(x: Span, y: Span, z: float, radius: float, steps: int = 2) -> list[Vec]:
    """A rectangle with `steps` segments in each corner; one step is a chamfer."""
    corners = rectangle(x, y, z)
    return bent([corners[-1], *corners, corners[0]], radius, steps)[1:-1]


def bent(path: Sequence[Vec], reach: float, steps: int = 3) -> list[Vec]:
    """Replaces each corner of a path by a curve that starts `reach` before it and ends `reach` after it."""
    points = [path[0]]
    for before, corner, after in zip(path, path[1:], path[2:]):
        start = corner + (before - corner).unit() * reach
        end = corner + (after - corner).unit() * reach
        for step in range(steps + 1):
            t = step / steps
            points.append(start.towards(corner, t).towards(corner.towards(end, t), t))  # a quadratic Bezier curve
    return [*points, path[-1]]


def arched_over(left_side: Sequence[Vec]) -> list[Vec]:
    """A path that runs along `left_side`, crosses y = 0 and comes back along its mirror image."""
    return [*left_side, *(point.mirrored() for point in reversed(left_side))]


def helix(start: Vec, end: Vec, radius: float, turns: int, steps_a_turn: int = 8) -> list[Vec]:
    axis = (end - start).unit()
    spoke = across_and_up(axis)[0] * radius
    steps = turns * steps_a_turn
    return [start.towards(end, step / steps) + spoke.turned(axis, math.tau * step / steps_a_turn)
            for step in range(steps + 1)]
