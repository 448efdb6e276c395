"""Drives straight ahead, and measures the gap to the wall on the right. Your job: make the robot steer."""
import simrob


class Controller:
    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        scan = sensors["scan"]  # the laser: beam 0 points right, beam 90 ahead and beam 180 left
        gap = scan.range(0) - robot.width / 2  # from the robot's right side to the wall, in metres
        # TODO: keep the gap at 0.4 m, and turn at inside corners and outside corners
        # turn() takes the speed in m/s, and the turn rate in rad/s. A positive turn rate turns left.
        simrob.Send_Command(robot, simrob.turn(0.3, 0))
        simrob.Send_Report(robot, "following", {"gap": gap, "ahead": scan.range(90)}, units="m")
