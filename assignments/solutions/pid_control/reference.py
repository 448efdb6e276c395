"""One PID loop for the speed, and one for the turn rate."""
import math
from dataclasses import dataclass

import simrob
import starter

PARAMS = starter.PARAMS


@dataclass
class Pid:
    kp: float
    ki: float
    kd: float
    limit: float
    integral: float = 0
    last: float | None = None

    def update(self, error: float, period: float) -> float:
        change = 0 if self.last is None else math.remainder(error - self.last, math.tau) / period
        self.last = error
        output = self.kp * error + self.ki * self.integral + self.kd * change
        if abs(output) < self.limit:  # or the integral would wind up
            self.integral += error * period
        return max(-self.limit, min(output, self.limit))


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.speed = Pid(1.0, 0, 0.2, limit=0.7)
        self.turn = Pid(2.0, 0.02, 0.2, limit=1.5)
        self.has_arrived = False

    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        dx, dy = (robot.point("goal")[i] - sensors["position"][i] for i in (0, 1))
        yaw = sensors["heading"][0]
        ahead = dx * math.cos(yaw) + dy * math.sin(yaw)
        self.has_arrived = math.hypot(dx, dy) < (0.048 if self.has_arrived else 0.03)
        error = math.remainder((robot.number("goal_yaw") if self.has_arrived else math.atan2(dy, dx)) - yaw, math.tau)
        if not self.has_arrived and math.hypot(dx, dy) < 0.3:  # after an overshoot it backs
            error = math.remainder(error, math.pi)
        speed = self.speed.update(ahead, robot.period) if self.has_arrived or abs(error) < 0.5 else 0
        turn_rate = self.turn.update(error, robot.period)
        is_done = self.has_arrived and abs(error) < 0.02
        simrob.Send_Command(robot, simrob.turn(0, 0) if is_done else simrob.turn(speed, turn_rate))
