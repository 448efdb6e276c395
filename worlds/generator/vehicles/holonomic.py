"""Robots that can move sideways, without their wheels. The origin is on the ground, midway between the wheels.

Their motion does not show which way they face, so each has a white arrowhead at the front.
"""

import math
from collections.abc import Iterator

from ..modelling.curves import arched_over, circle, rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft, prism, tube
from ..modelling.vector import Span, Vec, Z
from . import parts
from .parts import BLACK, CASING, STEEL, WHITE

ORANGE = Material("paint", 0xEF7C1B, gloss=0.5)
BLUE = Material("paint", 0x2563B8, gloss=0.5)

CART_DECK, ROUND_DECK = 0.115, 0.11


def mecanum() -> Model:
    return Model({"body": join(_cart()), "arrow": _arrowhead((0.115, 0.165), 0.08, (CART_DECK, 0.135)),
                  "laser": parts.scanner(0.04, 0.08, 0.065, ORANGE).moved(Z * CART_DECK)})


def omni() -> Model:
    return Model({"body": join(_drum()), "arrow": _arrowhead((0.1, 0.16), 0.025, (ROUND_DECK, 0.125)),
                  "laser": parts.scanner(0.04, 0.07, 0.055, BLUE).moved(Z * ROUND_DECK)})


def _arrowhead(x: Span, half_width: float, z: Span) -> Mesh:
    def ring(inset: float, height: float) -> list[Vec]:
        left = [Vec((x[0] + x[1]) / 2 - 0.008, half_width - inset, height),
                Vec(x[0] + inset, half_width - inset, height)]
        return [Vec(x[1] - inset, 0, height), *arched_over(left)]

    return loft([ring(0, z[0]), ring(0, z[1] - 0.004), ring(0.004, z[1])], WHITE)


def _cart() -> Iterator[Mesh]:
    def ring(x_inset: float, y_inset: float, z: float) -> list[Vec]:
        return rounded_rectangle((x_inset - 0.18, 0.18 - x_inset), (y_inset - 0.12, 0.12 - y_inset), z, 0.018)

    yield loft([ring(0.02, 0, 0.025), ring(0, 0, 0.045), ring(0, 0, 0.066)], CASING, Shading.BANDED)
    yield loft([ring(0.002, 0, 0.066), ring(0.002, 0, 0.104), ring(0.012, 0.008, CART_DECK)], ORANGE, Shading.BANDED)
    top = CART_DECK + 0.002
    yield prism(rounded_rectangle((-0.155, 0.1), (-0.098, 0.098), CART_DECK, 0.012), Z * (top - CART_DECK), CASING)
    rail = box((-0.14, 0.085), (0.068, 0.08), (top, top + 0.005), STEEL)
    headlamp = box((0.177, 0.1795), (0.055, 0.095), (0.08, 0.093), WHITE)
    tail_lamp = box((-0.1795, -0.177), (0.06, 0.095), (0.082, 0.092), parts.RED)
    vents = (box((x - 0.004, x + 0.004), (0.119, 0.1206), (0.074, 0.097), BLACK) for x in (-0.02, 0, 0.02))
    yield join([rail, headlamp, tail_lamp, *vents]).on_both_sides()
    yield box((0.177, 0.179), (-0.042, 0.042), (0.078, 0.095), BLACK)  # the grille
    yield from (tube([Vec(x, -0.14, 0.05), Vec(x, 0.14, 0.05)], 0.008, STEEL) for x in (-0.125, 0.125))
    yield parts.stop_button().moved(Vec(-0.125, -0.035, top))
    yield parts.power_lamp().moved(Vec(-0.125, 0.03, top))


def _drum() -> Iterator[Mesh]:
    top = ROUND_DECK + 0.002
    yield lathe([(0.118, 0.02), (0.13, 0.032), (0.13, 0.09)], STEEL, 24)
    yield lathe([(0.175, 0.09), (0.175, 0.098)], BLACK, 36)  # the bumper
    yield lathe([(0.174, 0.098), (0.172, 0.105), (0.163, ROUND_DECK)], BLUE, 36)
    yield prism(circle(0.095, 24, ROUND_DECK), Z * (top - ROUND_DECK), CASING)
    vents = join(box((0.115, 0.15), (y - 0.003, y + 0.003), (ROUND_DECK, ROUND_DECK + 0.0006), BLACK)
                 for y in (-0.014, 0, 0.014))
    axle = tube([Vec(0.125, 0, 0.04), Vec(0.145, 0, 0.04)], 0.007, CASING)
    yield from ((vents + axle).turned(Z, math.radians(bearing)) for bearing in (60, 180, 300))
    yield parts.stop_button().moved(Vec(-0.062, -0.028, top))
    yield parts.power_lamp().moved(Vec(-0.062, 0.028, top))
