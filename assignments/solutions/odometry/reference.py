"""Fits each wheel's travel for one tick, and the track, by least squares."""
import math
from functools import cached_property

import numpy as np
import simrob
import starter

PARAMS = starter.PARAMS


class Controller(starter.Controller):
    def __init__(self, robot: simrob.Robot) -> None:
        super().__init__(robot)
        self.log: list[list[float]] = []

    def observe(self) -> None:
        self.log.append([self.left, self.right, self.x, self.y, self.yaw])

    @cached_property
    def fit(self) -> tuple[float, float, float]:
        """The robot's turn for one tick of the left and of the right wheel, and the track."""
        left, right, x, y, yaw = np.array(self.log).T
        yaw = np.unwrap(yaw)
        per_left, per_right, _ = np.linalg.lstsq(np.c_[-left, right, np.ones(len(yaw))], yaw, rcond=None)[0]
        travel = (per_left * np.diff(left) + per_right * np.diff(right)) / 2  # in tracks
        path = np.cumsum(travel * np.exp(1j * (yaw[1:] + yaw[:-1]) / 2))
        return per_left, per_right, float(abs(np.polyfit(path, (x + 1j * y)[1:], 1)[0]))

    def reckon(self, left: float, right: float) -> None:
        per_left, per_right, track = self.fit
        travel, turn = track * (per_left * left + per_right * right) / 2, per_right * right - per_left * left
        self.x += travel * math.cos(self.yaw + turn / 2)
        self.y += travel * math.sin(self.yaw + turn / 2)
        self.yaw += turn
