"""Drives through the rooms, and reports an empty map. Your job: complete `add_scan`."""
import math

import numpy as np
import simrob
from numpy.typing import NDArray

TOUR = [(1.5, 4.8), (4.3, 4.8), (4.3, 1.2), (7.5, 1.2), (7.5, 4.8), (7.5, 2.5)]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.tour = list(TOUR)
        # Each cell is 10 cm wide, and stores its log odds: 0 is unknown, positive is occupied and negative is free.
        self.odds = simrob.Grid(np.zeros((70, 100)), 0.1, origin=(-0.55, -0.55))

    def add_scan(self, x: float, y: float, angles: NDArray[np.float64], ranges: NDArray[np.float64]) -> None:
        """Adds one scan to the map. The laser is at (x, y).

        `angles` has the direction of each beam in the world, in radians. `ranges` has its length, in metres.
        A range is inf if the beam hit nothing within 5 m, and NaN if the measurement failed.
        """
        # TODO: update self.odds.cells. self.odds.cell_at(xs, ys) gives the rows and columns of many points at once

    def step(self, robot: simrob.Robot) -> simrob.Status:
        sensors = simrob.Get_Sensors(robot)
        (x, y, _), yaw, scan = sensors["position"], sensors["heading"][0], sensors["scan"]
        self.add_scan(x + scan.sensor.x * math.cos(yaw), y + scan.sensor.x * math.sin(yaw), yaw + scan.bearings(),
                      scan.values)

        dx, dy = self.tour[0][0] - x, self.tour[0][1] - y
        error = math.remainder(math.atan2(dy, dx) - yaw, math.tau)
        simrob.Send_Command(robot, simrob.turn(0.6 if abs(error) < 0.3 else 0, max(-1.5, min(2 * error, 1.5))))
        if math.hypot(dx, dy) < 0.2:
            self.tour.pop(0)
        if scan.count % 10 == 0 or not self.tour:  # report the map once a second, and at the end
            chances = 1 - 1 / (1 + np.exp(np.clip(self.odds.cells, -20, 20)))
            simrob.Send_Report(robot, "mapping", grid=simrob.Grid(chances, self.odds.cell_size, self.odds.origin))
        return simrob.Status.RUNNING if self.tour else simrob.Status.DONE
