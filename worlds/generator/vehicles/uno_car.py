"""A 1:10 model car without its wheels. The origin is on the ground under the middle of the rear axle."""

import math
from collections.abc import Iterator

from ..modelling.curves import rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, loft, prism, skin
from ..modelling.surfaces import floor, polygon
from ..modelling.vector import Vec, Y
from .parts import BLACK, TAIL_LAMP, WHITE, arduino, sonar

PAINT = Material("paint", 0xD12E29, gloss=0.55)
GLASS = Material("glass", 0x24384C, gloss=0.5)

FRONT, BACK, SIDE = 0.35, -0.08, 0.095
SHELL_BOTTOM, WAIST, ROOF = 0.07, 0.095, 0.132
# x, y, z and the yaw in degrees, as in robots/uno_car.yaml
SONARS = ((FRONT, 0, 0.07, 0), (BACK, 0, 0.07, 180), (0.19, -SIDE, 0.03, -90), (-0.06, -SIDE, 0.03, -90),
          (0.19, -SIDE, 0.12, -90))


def uno_car() -> Model:
    sonars = (sonar().placed(Vec(x, y, z), math.radians(yaw)) for x, y, z, yaw in SONARS)
    return Model({"body": join([*_chassis(), *_shell(), *_cabin()]), "arduino": arduino().moved(Vec(0.1025, 0, ROOF)),
                  "sonars": join(sonars)})


def _chassis() -> Iterator[Mesh]:
    """It is narrow at the axles, so that the front wheels can steer."""
    yield box((-0.066, 0.336), (-0.048, 0.048), (0.02, SHELL_BOTTOM), BLACK)
    yield box((0.318, 0.346), (-0.08, 0.08), (0.028, 0.046), BLACK)  # the bumper
    yield box((0.045, 0.212), (-0.082, 0.082), (0.022, SHELL_BOTTOM), PAINT)  # the sills
    yield box((-0.07, -0.05), (-0.082, -0.048), (0.024, 0.036), BLACK)  # holds the low rear sonar
    yield box((0.184, 0.196), (-0.082, -0.078), (0.09, 0.12), BLACK)  # holds the high sonar


def _shell() -> Iterator[Mesh]:
    def ring(inset: float, z: float) -> list[Vec]:
        return rounded_rectangle((BACK + 0.013 + inset, FRONT - 0.013 - inset), (inset - SIDE, SIDE - inset), z, 0.03)

    yield loft([ring(0, SHELL_BOTTOM), ring(0, 0.086), ring(0.004, 0.092), ring(0.012, WAIST)], PAINT, Shading.BANDED)
    stripe = floor((0.215, 0.325), (0.005, 0.02), WAIST + 0.0004, WHITE)
    headlamp = box((0.325, 0.338), (0.038, 0.066), (0.075, 0.086), WHITE)
    tail_lamp = box((-0.068, -0.06), (0.038, 0.066), (0.076, 0.085), TAIL_LAMP)
    strut = box((-0.052, -0.04), (0.046, 0.05), (WAIST, 0.116), BLACK)
    yield join([stripe, headlamp, tail_lamp, strut]).on_both_sides()
    wing = [Vec(x, -0.085, z) for x, z in ((-0.03, 0.114), (-0.066, 0.117), (-0.066, 0.122))]
    yield prism(wing, Y * 0.17, BLACK)


def _cabin() -> Iterator[Mesh]:
    """The chamfers at its corners are the pillars."""
    rings = [rounded_rectangle(x, (-side, side), z, 0.007, steps=1)
             for x, side, z in (((0.005, 0.215), 0.075, WAIST), ((0.04, 0.168), 0.062, ROOF - 0.005),
                                ((0.048, 0.158), 0.055, ROOF))]
    yield skin(rings, lambda band, side: GLASS if band == 0 and side % 2 else PAINT, Shading.FLAT)
    yield polygon(rings[-1], PAINT)
