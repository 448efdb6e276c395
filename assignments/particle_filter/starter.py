"""Drives around the flat, but its particles never move. Your job: complete `move`, `weigh` and `estimate`."""
import math

import numpy as np
import simrob
from numpy.typing import NDArray

PARAMS = [simrob.Param("map", "map", "", "The flat")]
Floats = NDArray[np.float64]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.map = robot.map()  # self.map.at(xs, ys) is 1 at a wall, 0 on free floor, and -1 outside the map
        self.random = np.random.default_rng(robot.seed)
        self.particles = self.random.normal((1, 1, 0), 0.2, (300, 3))  # one row for each particle: x, y and yaw
        self.turning = 0.0

    def move(self, forward: float, turn: float) -> None:
        """Moves the particles. The odometry measured `forward` metres and `turn` radians since the last step."""
        # TODO: move each particle, and add a little noise that is different for each particle

    def weigh(self, bearings: Floats, ranges: Floats) -> None:
        """Uses one laser scan. Each beam starts at the robot's (x, y), and has a bearing (rad) and a range (m)."""
        # TODO: give each particle a weight that says how well the scan fits the map from its pose. Then resample

    def estimate(self) -> tuple[float, float, float]:
        x, y, yaw = self.particles[0]  # TODO: use all the particles. Be careful with the mean of angles
        return x, y, yaw

    def roam(self, bearings: Floats, ranges: Floats) -> simrob.Command:
        ahead = ranges[(np.cos(bearings) > 0) & (np.abs(ranges * np.sin(bearings)) < 0.28)].min()
        if ahead > 0.55:
            self.turning = 0
        elif self.turning == 0:
            self.turning = math.copysign(1.5, float(np.sum(np.sin(bearings) * ranges)))  # to the more open side
        return simrob.turn(0 if self.turning else 0.45, self.turning)

    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        odometry, scan = sensors.odometry(), sensors["scan"]
        self.move(odometry.speed * robot.period, odometry.turn_rate * robot.period)
        self.weigh(scan.bearings(), scan.ranges())
        x, y, yaw = self.estimate()
        simrob.Send_Command(robot, self.roam(scan.bearings(), scan.ranges()))
        some = self.particles[::1 + len(self.particles) // 1000]  # draw at most 1000, because more would be slow
        simrob.Send_Report(robot, "roaming", {"x": x, "y": y, "yaw": yaw}, [simrob.particles(some)],
                           units={"x": "m", "y": "m", "yaw": "rad"})
