"""The camera tells which can is red, and the laser exactly where it stands."""
import math

import numpy as np
import simrob
import starter
from starter import Steps

PARAMS = starter.PARAMS
REACH, GRIP_HEIGHT, CAN_RADIUS = 0.38, 0.06, 0.025  # m


class Controller(starter.Controller):
    def joint_angles(self, x: float, z: float) -> tuple[float, float, float]:
        ahead, down = x - 0.08 - 0.08, 0.16 - z  # from the shoulder to the wrist
        half_bend = math.acos(math.hypot(ahead, down) / 0.32)
        shoulder = math.atan2(down, ahead) - half_bend
        return shoulder, 2 * half_bend, -shoulder - 2 * half_bend

    def find_can(self, side: float = 0) -> tuple[float, float]:
        """The nearest one ahead, on that side if it is not 0. In the odometry's frame."""
        sensors = simrob.Get_Sensors(self.robot)
        scan, here = sensors["scan"], sensors.odometry()
        ranges = np.where(scan.bearings() * side >= 0, scan.ranges(), np.inf)
        on_can = ranges < ranges.min() + CAN_RADIUS
        point = scan.sensor.x + (ranges.min() + CAN_RADIUS) * np.exp(1j * scan.bearings()[on_can].mean())
        point = complex(here.x, here.y) + point * np.exp(1j * here.yaw)
        return point.real, point.imag

    def goal(self) -> tuple[float, float, float]:
        return self.robot.point("goal")

    def job(self) -> Steps:
        image = simrob.Get_Sensors(self.robot)["eye"].image.astype(float)
        _, columns = np.nonzero(image[:, :, 0] > 3 * image[:, :, 1:].max(axis=2) + 10)
        yield from self.drive_to(*self.find_can(side=image.shape[1] / 2 - columns.mean()), stop_at=REACH + 0.12)
        can = self.find_can()
        yield from self.drive_to(*can, stop_at=REACH + 0.12)
        yield from self.reach(REACH, GRIP_HEIGHT)
        yield from self.drive_to(*can, stop_at=REACH)
        yield from self.set_joints(gripper=0)
        yield from self.reach(REACH, 0.3)
        x, y, z = self.goal()
        yield from self.drive_to(x, y, stop_at=REACH)
        yield from self.reach(REACH, z + 0.003)
        yield from self.set_joints(gripper=0.045)
        yield from self.drive_to(x, y, stop_at=REACH + 0.15)
