"""A controller that drives for one second in every two, and aims its servos a radian to the left."""
import simrob

PARAMS = [simrob.Param("speed", "speed", "0.3", "How fast it drives")]


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.speed = robot.number("speed")

    def step(self, robot: simrob.Robot) -> simrob.Status:
        is_going = int(simrob.Get_Sensors(robot).time) % 2 == 0
        simrob.Send_Command(robot, simrob.arc(robot, self.speed if is_going else 0, 0))
        for servo in robot.description.actuators:
            simrob.Send_Command(robot, simrob.aim(servo.name, 1))
        return simrob.Status.RUNNING
