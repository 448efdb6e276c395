"""Uses the tracker to drive the route, and gets lost when it stops. Your job: complete `observe` and `reckon`."""
import math

import simrob

PARAMS = [simrob.Param("route", "points", "", "The points to pass, in order")]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.route = robot.points("route")
        self.x = self.y = self.yaw = 0.0  # the estimated position (m) and heading (rad)
        self.left = self.right = 0.0      # the ticks of each wheel since the start; one turn of a wheel is 2000 ticks

    def observe(self) -> None:
        """Called in each step while the tracker works. self.x, self.y and self.yaw are then almost exact."""
        # TODO: store the data that you need for the calibration

    def reckon(self, left: float, right: float) -> None:
        """Called in each step after the tracker stops. `left` and `right` are the ticks of each wheel in this step."""
        # TODO: update self.x, self.y and self.yaw. The wheel radius is about 0.0975 m, and the track about 0.33 m

    def step(self, robot: simrob.Robot) -> simrob.Status:
        sensors = simrob.Get_Sensors(robot)
        left, right = sensors["wheels"][0] - self.left, sensors["wheels"][1] - self.right
        self.left, self.right = sensors["wheels"]
        if math.isnan(sensors["heading"][0]):
            self.reckon(left, right)
        else:
            self.x, self.y, _ = sensors["position"]
            self.yaw = sensors["heading"][0]
            self.observe()

        dx, dy = self.route[0][0] - self.x, self.route[0][1] - self.y
        error = math.remainder(math.atan2(dy, dx) - self.yaw, math.tau)
        speed = min(2 * math.hypot(dx, dy), 0.35 - 0.5 * abs(error)) if abs(error) < 0.2 else 0
        simrob.Send_Command(robot, simrob.turn(speed, max(-2, min(3 * error, 2))))
        simrob.Send_Report(robot, "driving", {"x": self.x, "y": self.y, "yaw": self.yaw},
                           units={"x": "m", "y": "m", "yaw": "rad"})
        if math.hypot(dx, dy) < 0.03:
            self.route.pop(0)
        return simrob.Status.RUNNING if self.route else simrob.Status.DONE
