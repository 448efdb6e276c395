"""Office walls, and the fronts of furniture."""

from random import Random

from PIL.Image import Image

from ..modelling.material import Texture, shade
from .canvas import Canvas

OAK = 0xD2A878
INK = 0x2B3440
BRIGHTS = (0xC8463D, 0xE9A93A, 0x3F8F6B, 0x3B74B5, 0xEDE6D6, 0x7A5AA0)


def _wall() -> Image:
    canvas = Canvas((2.4, 2.4), 0xF4F1E9)
    canvas.band((0, 0.9), 0xA9C9CC)
    canvas.band((0.9, 0.94), 0xFFFFFF)
    canvas.band((0, 0.09), 0x56646E)
    return canvas.image()


def _window() -> Image:
    canvas = Canvas((1.8, 1.1), 0xFFFFFF)
    for left in (0.05, 0.63, 1.21):
        canvas.gradient((left, left + 0.54), (0.06, 1.05), 0xDDEFF8, 0x6FB0E6)
    for slat in range(5):
        canvas.rectangle((0.04, 1.76), (1.01 - slat * 0.05, 1.045 - slat * 0.05), 0xE8E4DA)
    return canvas.image()


def _whiteboard() -> Image:
    """Someone has sketched a path round two obstacles."""
    canvas = Canvas((1.8, 1.1), 0x9AA1A8, (512, 256))
    canvas.rectangle((0.03, 1.77), (0.03, 1.07), 0xFFFFFF)
    canvas.text("SENSE  PLAN  ACT", (0.9, 0.93), 0.085, INK)
    canvas.rectangle((0.55, 0.75), (0.15, 0.5), BRIGHTS[3])
    canvas.disc((1.2, 0.6), 0.13, BRIGHTS[3])
    canvas.line([(0.2, 0.25), (0.45, 0.6), (0.8, 0.64), (1.08, 0.33), (1.4, 0.35), (1.6, 0.6)], 0.016, BRIGHTS[0])
    canvas.disc((1.6, 0.6), 0.04, BRIGHTS[2])
    return canvas.image()


def _painting() -> Image:
    canvas = Canvas((1.8, 1.1), INK)
    canvas.gradient((0.04, 1.76), (0.04, 1.06), 0xF7D98C, 0xEE8F6B)
    canvas.disc((1.2, 0.68), 0.18, 0xFFF4D8)
    canvas.polygon([(0.04, 0.04), (0.04, 0.4), (0.55, 0.8), (1.1, 0.35), (1.45, 0.55), (1.76, 0.3), (1.76, 0.04)],
                   0x5F7FA3)
    canvas.polygon([(0.04, 0.04), (0.04, 0.18), (0.9, 0.38), (1.76, 0.12), (1.76, 0.04)], 0x35566E)
    return canvas.image()


def _abstract() -> Image:
    canvas = Canvas((1.8, 1.1), INK, (128, 128))
    canvas.rectangle((0.04, 1.76), (0.04, 1.06), BRIGHTS[4])
    canvas.rectangle((0.15, 0.7), (0.15, 0.95), BRIGHTS[3])
    canvas.disc((0.85, 0.6), 0.3, BRIGHTS[0])
    canvas.polygon([(1, 0.15), (1.65, 0.15), (1.4, 0.9)], BRIGHTS[1])
    return canvas.image()


def _books() -> Image:
    canvas, random = Canvas((1, 1.9), OAK), Random(3)
    for shelf in range(5):
        bottom = 0.08 + shelf * 0.36
        canvas.rectangle((0.03, 0.97), (bottom, bottom + 0.33), shade(OAK, -0.6))
        left, end = 0.04, random.uniform(0.7, 0.9)
        while left < end:
            width = random.uniform(0.03, 0.06)
            canvas.rectangle((left, left + width), (bottom, bottom + random.uniform(0.2, 0.3)), random.choice(BRIGHTS))
            left += width + 0.005
    return canvas.image()


def _drawer() -> Image:
    canvas = Canvas((1, 1), 0x8C8C8C)
    canvas.rectangle((0.02, 0.98), (0.02, 0.98), 0xFFFFFF)
    canvas.line([(0.36, 0.76), (0.64, 0.76)], 0.05, 0x555555)
    return canvas.image()


def _screen() -> Image:
    canvas, random = Canvas((1, 0.6), 0x17191D), Random(5)
    canvas.rectangle((0.03, 0.97), (0.03, 0.57), 0x23344D)
    for line in range(10):
        left, y = 0.07 + 0.05 * random.randrange(3), 0.52 - line * 0.048
        canvas.line([(left, y), (left + random.uniform(0.15, 0.6), y)], 0.018, shade(random.choice(BRIGHTS), 0.4))
    return canvas.image()


WALL = Texture("wall", _wall, (2.4, 2.4))
WINDOW = Texture("window", _window)
WHITEBOARD = Texture("board", _whiteboard)
PAINTING = Texture("painting", _painting)
ABSTRACT = Texture("abstract", _abstract)
BOOK_SHELVES = Texture("shelves", _books)
DRAWER = Texture("drawer", _drawer)
SCREEN = Texture("screen", _screen)
