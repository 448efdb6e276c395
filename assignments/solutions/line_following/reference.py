"""Turns towards the darker of the outer sensors, in proportion to their difference."""
import simrob


class Controller:
    speed = 0.09  # m/s

    def step(self, robot: simrob.Robot) -> None:
        sensors = simrob.Get_Sensors(robot)
        difference = sensors["floor_right"][0] - sensors["floor_left"][0]
        simrob.Send_Command(robot, simrob.turn(self.speed, 1.5 * difference))
