"""Drives slowly straight ahead, and finds no line. Your job: complete `find_line` and `command`."""
import numpy as np
import simrob
from numpy.typing import NDArray


class Controller:
    def find_line(self, image: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Returns an array that is True for each pixel of the line.

        image[row, column] has three values from 0 to 255: red, green and blue.
        Be careful: these values are unsigned bytes, so 10 - 20 gives 246.
        """
        return np.zeros(image.shape[:2], bool)  # TODO: find the red pixels

    def command(self, line: NDArray[np.bool_], eye: simrob.Reading) -> simrob.Command:
        """Returns the speed (m/s) and the turn rate (rad/s, positive to the left).

        Row 0 of `line` is at the top, and column 0 is on the left.
        eye.sensor.z is the height of the camera, and eye.sensor.pitch is its angle downwards.
        """
        return simrob.turn(0.1, 0)  # TODO: steer towards the line in the lower rows

    def step(self, robot: simrob.Robot) -> None:
        eye = simrob.Get_Sensors(robot)["eye"]
        line = self.find_line(eye.image)
        simrob.Send_Command(robot, self.command(line, eye))
        simrob.Send_Report(robot, "following", {"line_pixels": float(line.sum())})
