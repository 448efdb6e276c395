"""Drives forward, and turns away from obstacles.

Units are metres, seconds and radians. x points forward and y points left, so a positive angle turns left.
"""
import math

import simrob

# A parameter has a name, a type, a default and a help text.
# Set it in the window's Controller tab, or with --param speed=0.3
PARAMS = [simrob.Param("speed", "speed", "0.4", "How fast it drives")]


def way_out(sensors: simrob.Sensors, robot_radius: float) -> int:
    """Returns the direction to turn: 1 for left, -1 for right, or 0 if no obstacle is in front of the robot."""
    way = 0
    nearest = 2 * robot_radius
    for reading in sensors:  # for one sensor, write sensors["scan"]
        reading = reading.level_row()  # of a 3D lidar, use only the horizontal row
        sensor = reading.sensor
        if sensor.max_range == 0:  # this sensor does not measure distances
            continue
        for beam in range(len(reading)):
            distance = reading.range(beam)  # if you have NumPy, reading.ranges() gives all beams
            # Find the point that this beam hit, in the robot's frame. Is it in a box in front of the robot?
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
        self.turning = 0  # attributes keep their values between steps

    def step(self, robot: simrob.Robot) -> simrob.Status:
        """SimRob calls this ten times a second."""
        way = way_out(simrob.Get_Sensors(robot), robot.description.swing_radius)
        if way == 0 or self.turning == 0:  # keep one direction, or it gets stuck in a corner
            self.turning = way

        if self.turning == 0:
            simrob.Send_Command(robot, simrob.arc(robot, self.speed, 0))
        elif robot.steers:  # a car cannot turn on the spot, so it reverses
            simrob.Send_Command(robot, simrob.steer(-self.speed, -0.5 * self.turning))
        else:
            simrob.Send_Command(robot, simrob.turn(0, self.turning))
        simrob.Send_Report(robot, "driving" if self.turning == 0 else "turning")  # the window shows this
        return simrob.Status.RUNNING
