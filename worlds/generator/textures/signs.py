"""Signboards, the glass wall of a terminal, and its board of departures."""

from PIL.Image import Image

from ..modelling.material import Colour, Texture
from .canvas import Canvas

LETTERS = 0xF7F3EA
FRAME = 0xDDE1E5


def sign(text: str, colour: Colour) -> Texture:
    """Four times as wide as it is high."""
    def paint() -> Image:
        canvas = Canvas((4, 1), colour, (256, 64))
        canvas.text(text, (2, 0.5), min(0.55, 3.6 / len(text)), LETTERS)
        return canvas.image()

    return Texture("s_" + text.lower().replace(" ", "")[:6], paint)


def _glazing() -> Image:
    canvas = Canvas((2, 2.6), FRAME, (128, 128))
    for low, high in ((0.35, 1.9), (1.97, 2.5)):
        canvas.gradient((0.04, 1.96), (low, high), 0xCFE6F3, 0x7DB4DE)
    canvas.band((0, 0.28), 0x56646E)
    return canvas.image()


def _departures() -> Image:
    canvas = Canvas((2.4, 1.2), 0x16202E, (256, 128))
    canvas.band((0.96, 1.2), 0xF2B92C)
    canvas.text("DEPARTURES", (1.2, 1.08), 0.14, 0x16202E)
    for row, flight in enumerate(("0915 LISBON  1", "0930 OSLO    2", "0945 RECIFE  1", "1005 TOKYO   2")):
        canvas.text(flight, (1.2, 0.8 - 0.21 * row), 0.13, LETTERS)
    return canvas.image()


GLAZING = Texture("glazing", _glazing, (2, 2.6))
DEPARTURES = Texture("flights", _departures)
