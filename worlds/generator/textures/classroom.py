"""What a school has on its walls and floors."""

from string import ascii_uppercase

from PIL.Image import Image

from ..modelling.material import WHITE, Texture, shade
from .canvas import Canvas
from .interior import BRIGHTS, INK, OAK

COLOURS = (*BRIGHTS[:4], BRIGHTS[5])  # those that show on white


def _number_rug() -> Image:
    canvas = Canvas((4, 3), 0x2F4F7F, (256, 128))
    for index in range(12):
        x, y = 0.2 + 0.9 * (index % 4), 1.95 - 0.88 * (index // 4)
        canvas.rectangle((x + 0.04, x + 0.86), (y + 0.03, y + 0.83), shade(COLOURS[index % 5], 0.25))
        canvas.text(str(index + 1), (x + 0.45, y + 0.43), 0.36, WHITE)
    return canvas.image()


def _plain_rug() -> Image:
    canvas = Canvas((4, 3), 0x35566E, (64, 64))
    for inset, colour in ((0.2, 0xE5DCC6), (0.33, 0x5F7FA3)):
        canvas.rectangle((inset, 4 - inset), (inset, 3 - inset), colour)
    return canvas.image()


def _alphabet() -> Image:
    canvas = Canvas((1.4, 1), BRIGHTS[1], (128, 128))
    canvas.rectangle((0.04, 1.36), (0.04, 0.96), WHITE)
    for index, letter in enumerate(ascii_uppercase[:6]):
        canvas.text(letter, (0.3 + 0.4 * (index % 3), 0.7 - 0.4 * (index // 3)), 0.26, COLOURS[index % 5])
    return canvas.image()


def _pinboard() -> Image:
    """With children's drawings of a house in the sun."""
    canvas = Canvas((2, 1), OAK, (128, 64))
    canvas.rectangle((0.04, 1.96), (0.04, 0.96), 0x3F7F6B)
    for index in range(8):
        x, y = 0.12 + 0.46 * (index % 4), 0.1 + 0.43 * (index // 4)
        canvas.rectangle((x, x + 0.38), (y, y + 0.36), WHITE)
        house = ((0.05, 0.04), (0.23, 0.04), (0.23, 0.17), (0.14, 0.27), (0.05, 0.17))
        canvas.polygon([(x + right, y + up) for right, up in house], COLOURS[index % 5])
        canvas.disc((x + 0.3, y + 0.28), 0.045, BRIGHTS[1])
    return canvas.image()


def _coats() -> Image:
    canvas = Canvas((1.8, 1.4), OAK, (128, 64))
    canvas.band((0, 0.3), shade(OAK, -0.4))
    coat = ((0, 1.22), (0.13, 1.1), (0.15, 0.55), (-0.15, 0.55), (-0.13, 1.1))
    for index, colour in enumerate(COLOURS):
        x = 0.22 + 0.34 * index
        canvas.polygon([(x + right, up) for right, up in coat], colour)
        canvas.disc((x, 1.23), 0.025, INK)
    return canvas.image()


def _lockers() -> Image:
    canvas = Canvas((1.2, 1.5), INK, (64, 64))
    for index in range(6):
        x, y = 0.4 * (index % 3), 0.08 + 0.7 * (index // 3)
        canvas.rectangle((x + 0.02, x + 0.38), (y, y + 0.67), BRIGHTS[3 if index % 2 else 1])
        canvas.rectangle((x + 0.3, x + 0.33), (y + 0.28, y + 0.4), INK)
    return canvas.image()


NUMBER_RUG = Texture("numbers", _number_rug)
PLAIN_RUG = Texture("rug", _plain_rug)
ALPHABET = Texture("alphabet", _alphabet)
PINBOARD = Texture("pinboard", _pinboard)
COATS = Texture("coats", _coats)
LOCKERS = Texture("lockers", _lockers)
