"""Drives straight on, and shows what the floor sensors read. Make it steer."""
import simrob


class Controller:
    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        left, middle, right = (sensors[name][0] for name in ("floor_left", "floor_middle", "floor_right"))
        simrob.Send_Command(robot, simrob.turn(0.05, 0))  # TODO: turn towards the darker side. Positive is left
        simrob.Send_Report(robot, "following", {"left": left, "middle": middle, "right": right})
