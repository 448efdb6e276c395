"""SimRob's controller interface for Python 3.8 and later.

A controller is a class with `step(self, robot)`, and optionally `__init__(self, robot)`; or just a function
`step(robot)`. Units are metres, seconds and radians; x is forward, y left and z up, so positive angles turn left.
"""
from ._commands import Command, Drawing, Send_Command, Send_Report, aim, arc, broadcast, steer, turn, wheels
from ._description import Actuator, Description, Param, Sensor
from ._readings import Get_Sensors, Odometry, Reading, Sensors
from ._robot import Robot, Status

__all__ = ["Actuator", "Command", "Description", "Drawing", "Get_Sensors", "Odometry", "Param", "Reading", "Robot",
           "Send_Command", "Send_Report", "Sensor", "Sensors", "Status", "aim", "arc", "broadcast", "steer", "turn",
           "wheels"]
