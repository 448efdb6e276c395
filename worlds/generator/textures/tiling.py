"""Textures that repeat without a seam: ground, floors, walls and roofs. The pale grey ones are meant to be tinted."""

from dataclasses import dataclass
from random import Random

from PIL.Image import Image

from ..modelling.material import Colour, Texture, shade
from .canvas import Canvas


@dataclass(frozen=True)
class Bond:
    """Blocks laid in rows: bricks, slabs, tiles or boards."""

    colour: Colour
    joint_colour: Colour
    block: tuple[float, float]  # metres, including one joint
    joint: float
    stagger: float = 0.5  # how far each row is shifted from the last, in blocks
    variation: float = 0.07  # the most that a block is lightened or darkened

    def lay(self, canvas: Canvas) -> None:
        """Covers the canvas, which should be a whole number of blocks in each direction."""
        random = Random(self.colour)
        length, height = self.block
        canvas.band((0, canvas.height), self.joint_colour)
        for row in range(round(canvas.height / height)):
            y = (row * height + self.joint / 2, (row + 1) * height - self.joint / 2)
            for column in range(round(canvas.width / length)):
                colour = shade(self.colour, random.uniform(-self.variation, self.variation))
                start = (column + row * self.stagger % 1) * length
                for left in (start, start - canvas.width):  # what runs off one edge comes back at the other
                    canvas.rectangle((left + self.joint / 2, left + length - self.joint / 2), y, colour)


def bonded(stem: str, size: tuple[float, float], bond: Bond, grain: float = 0) -> Texture:
    def paint() -> Image:
        canvas = Canvas(size, bond.colour)
        bond.lay(canvas)
        return canvas.image(grain)

    return Texture(stem, paint, size)


def speckled(stem: str, side: float, colour: Colour, grain: float, mottle: float) -> Texture:
    return Texture(stem, lambda: Canvas((side, side), colour).image(grain, mottle), (side, side))


ASPHALT = speckled("asphalt", 4, 0x5E6167, grain=4.5, mottle=1.2)
GRASS = speckled("grass", 14, 0x74A04E, grain=4, mottle=2.5)
HEDGE = Texture("hedge", lambda: Canvas((1, 1), 0x3F7540, (64, 64)).image(grain=12, mottle=3))
PAVING = bonded("paving", (3, 3), Bond(0xCFC6B6, 0xA1998C, (0.75, 0.5), 0.018, variation=0.06), grain=1.5)
KERB = bonded("kerb", (4, 1), Bond(0xD8D8D4, 0x77777A, (1, 1), 0.02), grain=3)
SETTS = bonded("setts", (1.6, 1.6), Bond(0xA98F7E, 0x6F6259, (0.2, 0.2), 0.016, variation=0.14))
ROOF_TILES = bonded("roof", (2.4, 2.4), Bond(0xE6E6E6, 0xA0A0A0, (0.3, 0.3), 0.03, variation=0.12))
CARPET = bonded("carpet", (2, 2), Bond(0xE0E0E0, 0xD2D2D2, (0.5, 0.5), 0.008, stagger=0, variation=0.06), grain=4)
PARQUET = bonded("parquet", (2.4, 1.2), Bond(0xC99B66, 0x8F6A42, (1.2, 0.15), 0.006, 0.375, 0.12), grain=1.5)
FLOOR_TILES = bonded("tiles", (2.4, 2.4), Bond(0xDDDAD2, 0xABA8A0, (0.6, 0.6), 0.012, 0, 0.04), grain=1)
