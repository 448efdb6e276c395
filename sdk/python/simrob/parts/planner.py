"""Ways over a map. A cell counts as a wall unless its chance is from 0 to below 0.5."""
from __future__ import annotations

from typing import Sequence

from .._grid import Grid
from .._robot import Robot
from ._library import Floats, Library, grid_numbers, one_row, robot_numbers

_LIBRARY = Library("planner")


def find_way(robot: Robot, map: Grid, start: Sequence[float], goal: Sequence[float]) -> Floats:
    """A* for a robot that can turn on the spot, smoothed and kept clear of the walls. It gives a row of (x, y) for each
    point, and no rows if there is no way."""
    return _LIBRARY.call("find_way", *grid_numbers(map), robot_numbers(robot), one_row(start[:2], 2, "start"),
                         one_row(goal[:2], 2, "goal")).reshape(-1, 2)


class PosePlanner:
    """Hybrid A* from one (x, y, yaw) exactly to another, with reversing. It suits cars too."""

    def __init__(self, robot: Robot, map: Grid, start: Sequence[float], goal: Sequence[float]) -> None:
        self._handle = _LIBRARY.make(self, "make_pose_planner", *grid_numbers(map), robot_numbers(robot),
                                     one_row(start, 3, "start"), one_row(goal, 3, "goal"))

    def search(self) -> str:
        """Goes on for a few hundredths of a second. It gives "searching", "found", "blocked" or "exhausted"."""
        return ("searching", "found", "blocked", "exhausted")[int(_LIBRARY.call("search", handle=self._handle)[0])]

    @property
    def arcs(self) -> Floats:
        """Once found, a row of (distance, turn) for each piece. The distance is negative in reverse."""
        return _LIBRARY.call("arcs", handle=self._handle).reshape(-1, 2)
