"""Measures a gap with a side sonar, and reverses into it on two arcs. A Kalman filter tracks the kerb's line."""
import math
from collections import deque
from typing import Generator, Iterator

import numpy as np
import simrob

LOCK = 0.58  # rad, a little less than full lock
RADIUS = 1.6 / math.tan(LOCK)
SIDE = 0.7  # m, half of the width
LANE = 3.4  # m from the kerb
SPREAD = math.sin(math.radians(15))  # how far ahead or behind a sonar hears, for each metre of range


class Controller:
    kerb_distance = 0.25  # m

    def __init__(self, robot: simrob.Robot) -> None:
        self.x = 0.0  # along the kerb
        self.state = np.array([LANE, 0])  # the distance from the kerb, and the heading
        self.covariance = np.diag([2, 0.03])**2
        self.ranges: dict[str, float] = {}
        self.to_cars = deque([math.inf], 15)  # the last ranges that were not the kerb's
        self.commands = self.park()

    def track(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        self.ranges = {one.sensor.name: one.range() for one in sensors if one.sensor.kind == "sonar"}
        travel, turn = sensors.odometry().speed * robot.period, sensors.odometry().turn_rate * robot.period
        middle = self.state[1] + turn / 2
        self.x += travel * math.cos(middle)
        self.state += (travel * math.sin(middle), turn)
        motion = np.array([[1, travel], [0, 1]])
        self.covariance = motion @ self.covariance @ motion.T + abs(travel) * np.diag([1e-4, 2e-5])
        low = self.ranges["right_front"]
        if low < min(self.to_cars) + 0.8:
            self.to_cars.append(low)
        is_open = min(self.to_cars) + 1.3 < low < self.ranges["right_high"] - 0.5
        for name in ("right_front", "right_rear") if abs(middle) < 0.2 else ():
            lever = np.array([1, sensors[name].sensor.x])
            miss = self.ranges[name] + SIDE * math.cos(middle) - lever @ self.state
            variance = lever @ self.covariance @ lever + 0.02**2
            if abs(miss) < 3 * math.sqrt(variance) and (variance < 0.01 or (is_open and name == "right_front")):
                gain = self.covariance @ lever / variance
                self.state += gain * miss
                self.covariance -= np.outer(gain, gain) * variance

    def cruise(self, speed: float) -> simrob.Command:
        """Along the cars, and clear of them."""
        too_near = max(np.clip(LANE - self.state[0], -0.3, 0.3), 3 * (0.45 - self.ranges["right_high"]))
        return simrob.steer(speed, 0.3 * too_near - 1.5 * self.state[1])

    def find_gap(self) -> Generator[simrob.Command, None, tuple[float, float]]:
        """Gives the x of its ends."""
        start = math.inf
        while True:
            yield self.cruise(1)
            low = self.ranges["right_front"]
            if low < min(self.to_cars) + 0.8:
                if (end := self.x + 1.05 + SPREAD * low) - start > 3.6:
                    return start, end
                start = self.x + 1.15 - SPREAD * low

    def park(self) -> Iterator[simrob.Command]:
        start, end = yield from self.find_gap()
        last_x, last_y = max(end - 3.9, min(start + 0.55, end - 3.6)), SIDE + self.kerb_distance
        while (way := last_x + 2 * RADIUS * math.sin(math.acos(1 - (self.state[0] - last_y) / 2 / RADIUS))
               - self.x) > 0.01:
            yield self.cruise(min(0.1 + way, 1))
        yield from [simrob.steer(0, -LOCK)] * 8
        while (way := self.state[0] - RADIUS * (1 - math.cos(self.state[1])) - last_y) > 0.01:
            yield simrob.steer(-min(0.05 + way, 0.8), -LOCK)
        yield from [simrob.steer(0, LOCK)] * 11
        while self.state[1] > 0.005 and self.ranges["rear"] > 0.08:
            yield simrob.steer(-min(0.05 + 3 * self.state[1], 0.8), LOCK)
        yield from [simrob.steer(0, 0)] * 10
        last_x = self.x
        while self.ranges["front"] > 0.4 and self.x < last_x + 2:
            yield simrob.steer(0.4, last_y - self.state[0] - 3 * self.state[1])

    def step(self, robot: simrob.Robot) -> simrob.Status:
        self.track(robot)
        command = next(self.commands, None)
        simrob.Send_Command(robot, command or simrob.steer(0, 0))
        return simrob.Status.RUNNING if command else simrob.Status.DONE
