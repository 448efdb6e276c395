"""Drives straight on, and measures the gap to the wall on its right. Make it steer."""
import simrob


class Controller:
    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        scan = sensors["scan"]  # beam 0 points right, beam 90 ahead and beam 180 left
        gap = scan.range(0) - robot.width / 2
        # TODO: keep the gap at 0.4 m, and turn at corners of both kinds
        simrob.Send_Command(robot, simrob.turn(0.3, 0))
        simrob.Send_Report(robot, "following", {"gap": gap, "ahead": scan.range(90)})
