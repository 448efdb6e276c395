"""Steers along the nearest wall, as seen from a point a little ahead, which makes it turn before a corner."""
import numpy as np
import simrob


class Controller:
    speed = 0.35  # m/s

    def step(self, robot: simrob.Robot) -> None:
        scan = simrob.Get_Sensors(robot)["scan"]
        points = scan.sensor.x - 0.15 + scan.ranges()[:130] * np.exp(1j * scan.bearings()[:130])
        nearest = points[np.abs(points).argmin()]
        too_far = abs(nearest) - robot.width / 2 - 0.4
        turn = np.angle(nearest) + np.pi / 2 - np.clip(3 * too_far, -0.8, 0.8)
        simrob.Send_Command(robot, simrob.turn(self.speed * max(np.cos(turn), 0), 2.5 * turn))
