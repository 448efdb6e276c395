"""Roams the flat, with particles that stay where they are. Fill in `move`, `weigh` and `estimate`."""
import math

import numpy as np
import simrob
from numpy.typing import NDArray

PARAMS = [simrob.Param("map", "map", "", "The flat")]
Floats = NDArray[np.float64]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.map = robot.map()  # self.map.at(xs, ys) is 1 at a wall, 0 where it is free, and -1 outside
        self.random = np.random.default_rng(robot.seed)
        self.particles = self.random.normal((1, 1, 0), 0.2, (300, 3))  # a row of x, y and yaw for each
        self.turning = 0.0

    def move(self, forward: float, turn: float) -> None:
        """By what the odometry says of this step."""
        # TODO: move each particle, with a little noise of its own

    def weigh(self, bearings: Floats, ranges: Floats) -> None:
        """By one scan, from the robot's origin."""
        # TODO: weigh each particle by how well the scan fits the map from there, and resample

    def estimate(self) -> tuple[float, float, float]:
        x, y, yaw = self.particles[0]  # TODO: use them all. Take care with the mean of angles
        return x, y, yaw

    def roam(self, bearings: Floats, ranges: Floats) -> simrob.Command:
        ahead = ranges[(np.cos(bearings) > 0) & (np.abs(ranges * np.sin(bearings)) < 0.28)].min()
        if ahead > 0.55:
            self.turning = 0
        elif self.turning == 0:
            self.turning = math.copysign(1.5, float(np.sum(np.sin(bearings) * ranges)))  # to where there is more room
        return simrob.turn(0 if self.turning else 0.45, self.turning)

    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        odometry, scan = sensors.odometry(), sensors["scan"]
        self.move(odometry.speed * robot.period, odometry.turn_rate * robot.period)
        self.weigh(scan.bearings(), scan.ranges())
        x, y, yaw = self.estimate()
        simrob.Send_Command(robot, self.roam(scan.bearings(), scan.ranges()))
        some = self.particles[::1 + len(self.particles) // 1000]  # more would only slow it down
        simrob.Send_Report(robot, "roaming", {"x": x, "y": y, "yaw": yaw}, [simrob.particles(some)])
