"""Drives straight ahead, and shows the readings of the floor sensors. Your job: make the robot steer."""
import simrob


class Controller:
    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        left, middle, right = (sensors[name][0] for name in ("floor_left", "floor_middle", "floor_right"))
        # turn() takes the speed in m/s, and the turn rate in rad/s. A positive turn rate turns left.
        simrob.Send_Command(robot, simrob.turn(0.05, 0))  # TODO: turn towards the darker side
        simrob.Send_Report(robot, "following", {"left": left, "middle": middle, "right": right})
