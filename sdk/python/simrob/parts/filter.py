"""Monte Carlo localisation on a map, by all of a robot's lasers, sonars and infrared rangers. A pose is (x, y, yaw)."""
from __future__ import annotations

from typing import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._grid import Grid
from .._readings import Get_Sensors
from .._robot import Robot
from ._library import Floats, Library, grid_numbers, one_row, robot_numbers, rows_of

_LIBRARY = Library("filter")


def _ranges_of(robot: Robot) -> list[ArrayLike]:
    """The odometry, and then two arrays for each sensor: its figures, and its ranges."""
    sensors = Get_Sensors(robot)
    arrays: list[ArrayLike] = [[sensors["odometry"].time, *sensors.odometry()]]
    for reading in sensors:
        one = reading.sensor
        if one.max_range > 0:
            arrays += [[one.kind == "sonar", one.x, one.y, one.z, one.yaw, one.pitch, one.roll, one.min_range,
                        one.max_range, one.field_of_view, one.first_beam, one.beam_step, one.sigma, reading.time,
                        reading.count], reading.level_row().values]
    return arrays


def _spread(shift: float, turn: float) -> Floats:
    return one_row((shift, turn), 2, "shift and turn")


class ParticleFilter:
    """The steps of the filter, for you to call. It scatters `count` particles round the guesses, with the standard
    deviations `shift` and `turn`."""

    def __init__(self, map: Grid, guesses: ArrayLike, shift: float, turn: float, count: int = 500,
                 seed: int = 0) -> None:
        self._handle = _LIBRARY.make(self, "make_filter", *grid_numbers(map), rows_of(guesses, 3, "guesses"),
                                     _spread(shift, turn), [count, seed % 2**53])

    def move(self, motion: Sequence[float], shift: float, turn: float) -> None:
        """`motion` is (forward, left, turn) in the robot's frame before it. The others are its standard deviations."""
        _LIBRARY.call("move", one_row(motion, 3, "motion"), _spread(shift, turn), handle=self._handle)

    def weigh(self, robot: Robot, sigma: float = 0.1, worth: float = 8) -> None:
        """By the newest ranges. `sigma` is the error to expect of an echo. All beams together count as `worth`."""
        _LIBRARY.call("weigh", one_row((sigma, worth), 2, "sigma and worth"), *_ranges_of(robot), handle=self._handle)

    def resample(self, count: int | None = None) -> None:
        """Draws the particles afresh, if few of them carry the weight or `count` is another."""
        _LIBRARY.call("resample", [len(self.weights) if count is None else count], handle=self._handle)

    def estimate(self, radius: float = 0.5) -> Floats:
        """The mean pose of the heaviest cluster of this radius."""
        return _LIBRARY.call("estimate", one_row([radius], 1, "radius"), handle=self._handle)

    @property
    def particles(self) -> Floats:
        """A row for each."""
        return _LIBRARY.call("particles", handle=self._handle).reshape(-1, 4)[:, :3]

    @property
    def weights(self) -> Floats:
        return _LIBRARY.call("particles", handle=self._handle)[3::4]


class Localiser:
    """A whole filter, as `navigate` has it. Without a `start` it searches the map, and it does so again when lost."""

    def __init__(self, robot: Robot, map: Grid, start: Sequence[float] | None = None) -> None:
        self._handle = _LIBRARY.make(self, "make_localiser", *grid_numbers(map), robot_numbers(robot),
                                     [] if start is None else one_row(start, 3, "start"), [robot.seed % 2**53])
        self.is_sure = False

    def update(self, robot: Robot) -> Floats:
        """Call it once in each step. It gives the pose on the map."""
        result = _LIBRARY.call("update", [Get_Sensors(robot).time], *_ranges_of(robot), handle=self._handle)
        self.is_sure = bool(result[3])
        return np.array(result[:3])

    @property
    def places(self) -> Floats:
        """The (x, y) of its particles."""
        return _LIBRARY.call("places", handle=self._handle).reshape(-1, 2)
