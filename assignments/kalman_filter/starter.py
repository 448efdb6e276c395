"""Drives through the hall, and estimates its pose from odometry only. Your job: complete `predict` and `correct`."""
import math

import numpy as np
import simrob

LANDMARKS = [(0.3 + 3.8 * (i % 4), 0.3 + 7.4 * (i // 4)) for i in range(8)]  # (x, y) for each id
ROUTE = [(10.5, 1.5), (10.5, 4), (1.5, 4), (1.5, 6.5), (10.5, 6.5), (10.5, 4)]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.pose = np.array([1.5, 1.5, 0])  # the estimate: x and y in metres, and yaw (the heading) in radians
        self.covariance = np.diag([0.25, 0.25, 0.2])**2
        self.route = list(ROUTE)
        self.last_sample = -1

    def predict(self, forward: float, turn: float) -> None:
        """The prediction step. The odometry measured `forward` metres and `turn` radians since the last step."""
        middle = self.pose[2] + turn / 2
        self.pose += (forward * math.cos(middle), forward * math.sin(middle), turn)
        # TODO: update self.covariance, because each move makes the estimate less certain

    def correct(self, landmark: tuple[float, float], distance: float, bearing: float) -> None:
        """The correction step, for one measurement of one landmark.

        `landmark` is its true (x, y). The sensor measured `distance` in metres and `bearing` in radians.
        A bearing of 0 is straight ahead, and a positive bearing is to the left.
        """
        # TODO: update self.pose and self.covariance

    def step(self, robot: simrob.Robot) -> simrob.Status:
        sensors = simrob.Get_Sensors(robot)
        odometry, marks = sensors.odometry(), sensors["marks"]
        self.predict(odometry.speed * robot.period, odometry.turn_rate * robot.period)
        if marks.count != self.last_sample:
            self.last_sample = marks.count
            for number, distance, bearing in marks.records(3):
                self.correct(LANDMARKS[int(number)], distance, bearing)

        x, y, yaw = self.pose
        simrob.Send_Report(robot, "touring", {"x": x, "y": y, "yaw": yaw}, [simrob.ellipse(x, y, self.covariance)],
                           units={"x": "m", "y": "m", "yaw": "rad"})
        error = math.remainder(math.atan2(self.route[0][1] - y, self.route[0][0] - x) - yaw, math.tau)
        simrob.Send_Command(robot, simrob.turn(0.35 if abs(error) < 0.5 else 0, 1.5 * error))
        if math.dist(self.route[0], (x, y)) < 0.25:
            self.route.pop(0)
        return simrob.Status.RUNNING if self.route else simrob.Status.DONE
