"""Wheel trims, number plates and racing livery."""

import math

from PIL.Image import Image

from ..modelling.material import Texture
from .canvas import Canvas

RACING_ORANGE = 0xFF6D14
NAVY = 0x16243D
CHALK = 0xFAFAF5
RACE_NUMBER = "27"


def _car_wheel() -> Image:
    canvas = Canvas((2, 2), 0x202124)
    for radius, colour in ((0.86, 0x2B2C30), (0.68, 0xD5D9DE), (0.59, 0x26282C)):
        canvas.disc((1, 1), radius, colour)
    for spoke in range(5):
        angle = math.tau * spoke / 5
        canvas.line([(1, 1), (1 + 0.57 * math.sin(angle), 1 + 0.57 * math.cos(angle))], 0.19, 0xC3C8CF)
    canvas.disc((1, 1), 0.11, 0x6C727A)
    return canvas.image()


def _number_plate() -> Image:
    canvas = Canvas((0.52, 0.12), CHALK, (256, 64))
    canvas.rectangle((0, 0.045), (0, 0.12), 0x2A55A5)
    canvas.text("SIM 42", (0.282, 0.06), 0.07, 0x1A1A1A)
    return canvas.image()


def _flank() -> Image:
    canvas = Canvas((1, 0.5), RACING_ORANGE, (512, 256))
    canvas.band((0, 0.11), NAVY)
    canvas.band((0.11, 0.125), CHALK)
    canvas.band((0.345, 0.36), CHALK)
    canvas.text("SIMROB", (0.5, 0.235), 0.1, CHALK, weight=0.24)
    return canvas.image()


def _bonnet() -> Image:
    canvas = Canvas((0.7, 0.7), RACING_ORANGE, (512, 512))
    canvas.rectangle((0.255, 0.445), (0, 0.7), CHALK)
    canvas.rectangle((0.275, 0.425), (0, 0.7), NAVY)
    canvas.disc((0.35, 0.37), 0.155, NAVY)
    canvas.disc((0.35, 0.37), 0.14, CHALK)
    canvas.text(RACE_NUMBER, (0.35, 0.37), 0.115, NAVY, weight=0.24)
    return canvas.image()


def _number_board() -> Image:
    canvas = Canvas((1, 1), RACING_ORANGE)
    canvas.disc((0.5, 0.5), 0.44, NAVY)
    canvas.disc((0.5, 0.5), 0.4, CHALK)
    canvas.text(RACE_NUMBER, (0.5, 0.5), 0.33, NAVY, weight=0.24)
    return canvas.image()


CAR_WHEEL = Texture("wheel", _car_wheel)
NUMBER_PLATE = Texture("plate", _number_plate)
FLANK = Texture("flank", _flank)
BONNET = Texture("bonnet", _bonnet)
NUMBER_BOARD = Texture("number", _number_board)
