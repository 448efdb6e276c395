"""Drives straight on, and turns away from whatever is in the way.

Units are metres, seconds and radians. x is forward and y is left, so positive angles turn left.
"""
import math

import simrob

# A parameter has a name, a type, a default and help. Set one with: --param speed=0.3
PARAMS = [simrob.Param("speed", "speed", "0.4", "How fast it drives")]


def way_out(sensors: simrob.Sensors, robot_radius: float) -> int:
    """The way to turn: 1 for left, -1 for right, or 0 if no range sensor sees anything in a box ahead of the robot."""
    way = 0
    nearest = 2 * robot_radius
    for reading in sensors:  # or by name, as in sensors["scan"]
        reading = reading.level_row()  # a 3D lidar has several rows
        sensor = reading.sensor
        if sensor.max_range == 0:  # it measures no range
            continue
        for beam in range(len(reading)):
            distance = reading.range(beam)  # reading.ranges() gives them all, as a NumPy array
            angle = sensor.yaw + sensor.first_beam + beam * sensor.beam_step
            x = sensor.x + distance * math.cos(angle)
            y = sensor.y + distance * math.sin(angle)
            if 0.5 * robot_radius < x < nearest and abs(y) < 1.3 * robot_radius:
                nearest = x
                way = -1 if y > 0 else 1
    return way


class Controller:
    def __init__(self, robot: simrob.Robot) -> None:
        self.speed = min(robot.number("speed"), robot.description.max_speed)
        self.turning = 0  # attributes last from one step to the next

    def step(self, robot: simrob.Robot) -> simrob.Status:
        """Called ten times a second."""
        way = way_out(simrob.Get_Sensors(robot), robot.description.swing_radius)
        if way == 0 or self.turning == 0:  # keep to one way, or it would dither in a corner
            self.turning = way

        if self.turning == 0:
            simrob.Send_Command(robot, simrob.arc(robot, self.speed, 0))
        elif robot.steers:  # a car cannot turn on the spot, so it backs
            simrob.Send_Command(robot, simrob.steer(-self.speed, -0.5 * self.turning))
        else:
            simrob.Send_Command(robot, simrob.turn(0, self.turning))
        simrob.Send_Report(robot, "driving" if self.turning == 0 else "turning")  # shown in the window
        return simrob.Status.RUNNING
