"""Finds the line by its colour, projects it on to the floor, and drives an arc to its nearest part."""
import math

import numpy as np
import simrob
import starter
from numpy.typing import NDArray

SPEED = 0.45  # m/s


class Controller(starter.Controller):
    def find_line(self, image: NDArray[np.uint8]) -> NDArray[np.bool_]:
        red, green, blue = np.moveaxis(image.astype(float), 2, 0)
        return np.asarray(red > 1.5 * np.maximum(green, blue) + 15)  # a shadow darkens all three alike

    def command(self, line: NDArray[np.bool_], eye: simrob.Reading) -> simrob.Command:
        rows, columns = np.nonzero(line)
        if len(rows) == 0:
            return simrob.turn(0, 1)
        near = rows > rows.max() - 12
        right, down, _ = np.linalg.solve(eye.camera_matrix(), [columns[near].mean(), rows[near].mean(), 1])
        cos, sin = math.cos(eye.sensor.pitch), math.sin(eye.sensor.pitch)
        depth = eye.sensor.z / (sin + down * cos)
        x, y = eye.sensor.x + depth * (cos - down * sin), -depth * right
        return simrob.turn(SPEED, SPEED * 2 * y / (x * x + y * y))
