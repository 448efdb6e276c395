"""House and shop fronts. Each picture is one storey high, and one or two bays wide."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from PIL.Image import Image

from ..modelling.material import Colour, Texture, shade
from ..modelling.vector import Span
from .canvas import Canvas
from .tiling import Bond

BAY = 2.5
STOREY = 3.0
MIDDLE = BAY / 2

TRIM = 0xF7F3EA
PLINTH = 0x98948C
BRASS = 0xE3BE5C
LEAF = 0x3F7D3A
WARES = (0xE2574C, 0xF2B544, 0x5FA86B, 0x4C8FD1, 0xF4E9D2, 0xD97BB0)


@dataclass(frozen=True)
class Scheme:
    """How one house is painted."""

    name: str  # at most 6 characters, to leave room in its textures' names
    wall: Colour
    woodwork: Colour
    brick: bool = False
    shutters: bool = False
    flowers: bool = False


@dataclass(frozen=True)
class Shop:
    sign: str
    colour: Colour


def blank_wall(scheme: Scheme) -> Texture:
    return _bay("b", scheme, lambda canvas: None)


def upper_window(scheme: Scheme) -> Texture:
    return _bay("u", scheme, lambda canvas: _window(canvas, scheme))


def ground_window(scheme: Scheme) -> Texture:
    def draw(canvas: Canvas) -> None:
        canvas.band((0, 0.45), PLINTH)
        _window(canvas, scheme)

    return _bay("g", scheme, draw)


def front_door(scheme: Scheme) -> Texture:
    def draw(canvas: Canvas) -> None:
        canvas.band((0, 0.45), PLINTH)
        canvas.disc((MIDDLE, 2.15), 0.64, TRIM)
        canvas.disc((MIDDLE, 2.15), 0.5, 0x6F93B0)
        for x, y in ((-0.36, 2.52), (0, 2.66), (0.36, 2.52)):
            canvas.line([(MIDDLE, 2.15), (MIDDLE + x, y)], 0.035, TRIM)
        canvas.rectangle(_about(MIDDLE, 0.64), (0, 2.2), TRIM)
        canvas.rectangle(_about(MIDDLE, 0.5), (0.08, 2.12), scheme.woodwork)
        for x in (MIDDLE - 0.22, MIDDLE + 0.22):
            for low, high in ((0.28, 0.9), (1.2, 1.95)):
                canvas.rectangle(_about(x, 0.15), (low, high), shade(scheme.woodwork, -0.3))
                canvas.rectangle(_about(x, 0.12), (low, high - 0.04), shade(scheme.woodwork, 0.1))
        canvas.rectangle(_about(MIDDLE, 0.14), (1.02, 1.09), BRASS)
        canvas.disc((MIDDLE + 0.41, 1.05), 0.04, BRASS)

    return _bay("d", scheme, draw)


def garage_door(scheme: Scheme) -> Texture:
    """Two bays wide."""
    def paint() -> Image:
        canvas = _wall(scheme, bays=2)
        canvas.rectangle((0.25, 4.75), (0, 2.85), TRIM)
        canvas.gradient((0.4, 4.6), (0, 2.4), shade(scheme.woodwork, 0.15), scheme.woodwork)
        for slat in range(1, 9):
            canvas.rectangle((0.4, 4.6), _about(slat * 0.3 - 0.015, 0.015), shade(scheme.woodwork, -0.35))
        canvas.text("GARAGE", (BAY, 2.62), 0.24, scheme.woodwork)
        canvas.text("KEEP CLEAR", (BAY, 1.35), 0.2, TRIM)
        return canvas.image()

    return Texture("garage", paint)


def shop_front(shop: Shop) -> Texture:
    """Two bays wide: a display window and a glazed door under a sign."""
    def paint() -> Image:
        canvas = Canvas((2 * BAY, STOREY), shop.colour, (512, 256))
        dark = shade(shop.colour, -0.3)
        canvas.band((2.38, 2.44), dark)
        canvas.text(shop.sign, (BAY, 2.72), 0.3, TRIM)
        _display(canvas, (0.25, 3.45), Random(shop.sign))
        for x in (0.78, 1.85, 2.92):
            canvas.rectangle(_about(x, 0.46), (0.14, 0.46), dark)
        canvas.rectangle((3.7, 4.75), (0, 2.28), dark)
        _glass(canvas, (3.84, 4.61), (0.5, 2.14))
        canvas.rectangle((3.98, 4.47), (1.36, 1.56), TRIM)
        canvas.text("OPEN", (4.225, 1.46), 0.1, dark)
        canvas.line([(3.78, 0.9), (3.78, 1.25)], 0.04, BRASS)
        return canvas.image()

    return Texture(shop.sign.lower(), paint)


def awning_cloth(shop: Shop) -> Texture:
    def paint() -> Image:
        canvas = Canvas((1, 1), shade(shop.colour, 0.1))
        canvas.rectangle((0.25, 0.75), (0, 1), TRIM)
        return canvas.image()

    return Texture(f"a_{shop.sign.lower()[:6]}", paint, (0.6, 1))


def _clock_face() -> Image:
    canvas = Canvas((2, 2), 0x263445)
    canvas.disc((1, 1), 0.88, TRIM)
    for hour, position in (("12", (1, 1.66)), ("3", (1.7, 1)), ("6", (1, 0.34)), ("9", (0.3, 1))):
        canvas.text(hour, position, 0.22, 0x263445)
    canvas.line([(0.66, 1.24), (1, 1), (1.52, 1.32)], 0.08, 0x263445)
    return canvas.image()


def _round_window() -> Image:
    canvas = Canvas((2, 2), TRIM)
    canvas.disc((1, 1), 0.76, 0x557896)
    canvas.band(_about(1, 0.05), TRIM)
    canvas.rectangle(_about(1, 0.05), (0, 2), TRIM)
    return canvas.image()


CLOCK = Texture("clock", _clock_face)
ROUND_WINDOW = Texture("attic", _round_window)


def _about(centre: float, half: float) -> Span:
    return centre - half, centre + half


def _wall(scheme: Scheme, bays: int) -> Canvas:
    canvas = Canvas((bays * BAY, STOREY), scheme.wall, (256 * bays, 256))
    if scheme.brick:
        Bond(scheme.wall, shade(scheme.wall, 0.3), (0.25, 0.1), 0.012, variation=0.1).lay(canvas)
    return canvas


def _bay(prefix: str, scheme: Scheme, draw: Callable[[Canvas], None]) -> Texture:
    def paint() -> Image:
        canvas = _wall(scheme, bays=1)
        draw(canvas)
        return canvas.image()

    return Texture(f"{prefix}_{scheme.name}", paint, (BAY, STOREY))


def _glass(canvas: Canvas, x: Span, y: Span) -> None:
    """Darker below, where it reflects the street rather than the sky."""
    canvas.gradient(x, y, 0x2C4258, 0x8FB7D6)


def _window(canvas: Canvas, scheme: Scheme) -> None:
    sill, head = 0.9, 2.45
    shadow = shade(scheme.wall, -0.25)
    if scheme.shutters:
        for x in (MIDDLE - 0.79, MIDDLE + 0.79):
            canvas.rectangle(_about(x, 0.2), (sill, head), scheme.woodwork)
            for louvre in range(14):
                y = _about(sill + 0.12 + louvre * 0.1, 0.015)
                canvas.rectangle(_about(x, 0.14), y, shade(scheme.woodwork, -0.3))
    else:
        canvas.rectangle(_about(MIDDLE, 0.66), (head + 0.04, head + 0.1), shadow)
        canvas.rectangle(_about(MIDDLE, 0.7), (head + 0.1, head + 0.22), TRIM)
    canvas.rectangle(_about(MIDDLE, 0.58), (sill, head + 0.08), TRIM)
    _glass(canvas, _about(MIDDLE, 0.49), (sill + 0.06, head))
    for side in (-1, 1):  # curtains
        edge = MIDDLE + side * 0.49
        canvas.polygon([(edge, head), (edge - side * 0.3, head), (edge - side * 0.1, 1.4), (edge, 1.0)], 0xC5CED3)
    canvas.rectangle(_about(MIDDLE, 0.49), (head - 0.06, head), 0x41566B)
    canvas.rectangle(_about(MIDDLE, 0.025), (sill, head), TRIM)
    canvas.rectangle(_about(MIDDLE, 0.5), _about(1.95, 0.025), TRIM)
    canvas.rectangle(_about(MIDDLE, 0.64), (sill - 0.15, sill), shadow)
    canvas.rectangle(_about(MIDDLE, 0.68), (sill - 0.09, sill), TRIM)
    if scheme.flowers:
        random = Random(scheme.name)
        for colour, radius, count in ((LEAF, 0.08, 30), (0xE8475F, 0.04, 16), (0xFFD9E2, 0.03, 8)):
            for _ in range(count):
                canvas.disc((MIDDLE + random.uniform(-0.5, 0.5), sill + random.uniform(0.1, 0.26)), radius, colour)
        canvas.rectangle(_about(MIDDLE, 0.55), (sill - 0.04, sill + 0.12), 0x8A4F33)


def _display(canvas: Canvas, x: Span, random: Random) -> None:
    """A shop window with shelves of goods."""
    canvas.gradient(x, (0.6, 2.28), 0x33424F, 0x7395AE)
    for shelf in (0.66, 1.16, 1.66):
        left = x[0] + 0.1
        while left < x[1] - 0.3:
            width, colour = random.uniform(0.12, 0.26), random.choice(WARES)
            if random.random() < 0.4:
                canvas.disc((left + width / 2, shelf + width / 2), width / 2, colour)
            else:
                canvas.rectangle((left, left + width), (shelf, shelf + random.uniform(0.16, 0.34)), colour)
            left += width + 0.07
        canvas.rectangle(x, (shelf - 0.04, shelf), 0xD9C7A5)
    for fraction in (0, 0.5, 1):
        canvas.rectangle(_about(x[0] + (x[1] - x[0]) * fraction, 0.025), (0.6, 2.28), TRIM)
