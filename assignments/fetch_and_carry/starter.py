"""Can drive to a point and move the arm, but fetches nothing yet. Your job: complete `joint_angles` and `job`."""
import math
from typing import Iterator

import simrob

PARAMS = [simrob.Param("goal", "point", "", "Where the middle of the can must end: x, y and z")]
Steps = Iterator[None]  # a move that takes time: each `yield` waits for the next control step


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.robot = robot
        self.steps = self.job()

    def joint_angles(self, x: float, z: float) -> tuple[float, float, float]:
        """Returns the angles of the shoulder, the elbow and the wrist, in radians.

        The hand must be horizontal. The middle of the fingers must be x metres in front of the robot's origin,
        and z metres above the floor.
        """
        return -1.9, 2.3, -0.4  # TODO: calculate the angles (inverse kinematics)

    def job(self) -> Steps:
        """The moves, in order. `yield from` runs one move until it has finished."""
        # TODO: find the red can with `eye` and `scan`. Drive to it, grip it, lift it, carry it and put it down
        yield from self.drive_to(0.5, 0, stop_at=0.1)
        yield from self.reach(0.34, 0.06)
        yield from self.set_joints(gripper=0)

    def drive_to(self, x: float, y: float, stop_at: float) -> Steps:
        """Drives until the point (x, y) is straight ahead and `stop_at` metres away. The robot may reverse.

        The point is in the odometry's frame: the robot starts at (0, 0), and faces along x.
        """
        while True:
            here = simrob.Get_Sensors(self.robot).odometry()
            way = math.hypot(x - here.x, y - here.y) - stop_at
            error = math.remainder(math.atan2(y - here.y, x - here.x) - here.yaw, math.tau)
            if abs(way) < 0.004 and abs(error) < 0.01:
                simrob.Send_Command(self.robot, simrob.turn(0, 0))
                return
            speed = max(-0.3, min(2 * way, 0.3)) if abs(error) < 0.1 else 0
            simrob.Send_Command(self.robot, simrob.turn(speed, max(-1.2, min(3 * error, 1.2))))
            yield

    def set_joints(self, **targets: float) -> Steps:
        """Moves the named joints to their targets, and waits until they have all stopped."""
        for name, target in targets.items():
            simrob.Send_Command(self.robot, simrob.aim(name, target))
        before = [math.inf] * len(targets)
        while math.dist(before, now := [simrob.Get_Sensors(self.robot)[name][0] for name in targets]) > 0.001:
            before = now
            yield

    def reach(self, x: float, z: float) -> Steps:
        shoulder, elbow, wrist = self.joint_angles(x, z)
        yield from self.set_joints(shoulder=shoulder, elbow=elbow, wrist=wrist)

    def step(self, robot: simrob.Robot) -> simrob.Status:
        return simrob.Status.RUNNING if next(self.steps, "over") is None else simrob.Status.DONE
