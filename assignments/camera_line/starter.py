"""Creeps straight ahead, and finds no line. Fill in `find_line` and `command`."""
import numpy as np
import simrob
from numpy.typing import NDArray


class Controller:
    def find_line(self, image: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """True for each pixel of the line. image[row, column] is red, green and blue, from 0 to 255."""
        return np.zeros(image.shape[:2], bool)  # TODO. Take care: bytes wrap round, so 10 - 20 is 246

    def command(self, line: NDArray[np.bool_], eye: simrob.Reading) -> simrob.Command:
        """Row 0 is the top, and column 0 the left. eye.sensor has the camera's z and pitch."""
        return simrob.turn(0.1, 0)  # TODO: steer by where the line is in the lower rows

    def step(self, robot: simrob.Robot) -> None:
        eye = simrob.Get_Sensors(robot)["eye"]
        line = self.find_line(eye.image)
        simrob.Send_Command(robot, self.command(line, eye))
        simrob.Send_Report(robot, "following", {"line_pixels": float(line.sum())})
