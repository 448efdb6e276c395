"""How surfaces look."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PIL.Image import Image

Colour = int  # 0xRRGGBB

WHITE = 0xFFFFFF


def channels(colour: Colour) -> tuple[int, int, int]:
    return colour >> 16, (colour >> 8) & 0xFF, colour & 0xFF


def blend(first: Colour, second: Colour, fraction: float) -> Colour:
    red, green, blue = (round(a + (b - a) * fraction) for a, b in zip(channels(first), channels(second)))
    return red << 16 | green << 8 | blue


def shade(colour: Colour, amount: float) -> Colour:
    """-1 gives black, 0 the colour itself and 1 white."""
    return blend(colour, WHITE if amount > 0 else 0, abs(amount))


@dataclass(frozen=True)
class Texture:
    stem: str  # at most 8 characters: 3DS files hold DOS names
    paint: Callable[[], Image] = field(compare=False)
    size: tuple[float, float] = (1, 1)  # metres that one repeat covers when it is tiled

    @property
    def file_name(self) -> str:
        return f"{self.stem}.png"


@dataclass(frozen=True)
class Material:
    name: str
    colour: Colour = WHITE  # multiplies the texture, if there is one
    texture: Texture | None = None
    gloss: float = 0  # 0 is matt; 1 has a small, white highlight


def textured(texture: Texture, gloss: float = 0) -> Material:
    """A material that shows a texture untinted."""
    return Material(texture.stem, WHITE, texture, gloss)
