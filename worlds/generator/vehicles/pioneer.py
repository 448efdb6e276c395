"""A research robot without its drive wheels. The origin is on the ground under the middle of the drive axle."""

import math
from collections.abc import Iterator

from ..modelling.curves import arched_over, bent, rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import box, lathe, prism, soft_box, tube
from ..modelling.vector import Vec, X, Y, Z

RED = Material("red", 0xCF1F24, gloss=0.5)
BLACK = Material("black", 0x222327, gloss=0.2)
GOLD = Material("gold", 0xE8BC4A, gloss=0.7)
STEEL = Material("steel", 0xBFC4CB, gloss=0.6)
BLUE = Material("blue", 0x2F7FD0, gloss=0.4)
WINDOW = Material("window", 0x101218, gloss=0.8)
GREEN = Material("green", 0x48E06A)

# x, y and yaw in degrees of the left-hand sonars, from front to back.
SONARS = ((0.166, 0.027, 10), (0.148, 0.078, 30), (0.114, 0.119, 50), (0.069, 0.136, 90),
          (-0.157, 0.136, 90), (-0.203, 0.119, 130), (-0.237, 0.078, 150), (-0.255, 0.027, 170))
SONAR_HEIGHT = 0.21
SONAR_RELIEF = 0.005  # how far a disc's face stands out from the ring
RING_Z = (0.186, 0.234)
DECK_TOP = 0.24
AXLE_HEIGHT = 0.0975
SCANNER = Vec(0.06, 0, 0.3)  # the middle of the laser's window


def pioneer() -> Model:
    return Model({"body": join(_body()), "sonars": join(_sonars()).on_both_sides(), "caster": join(_caster()),
                  "laser": join(_laser())})


def _facing(degrees: float) -> Vec:
    return X.turned(Z, math.radians(degrees))


def _body() -> Iterator[Mesh]:
    # The tail is cut away to clear the caster.
    side = [Vec(x, -0.128, z) for x, z in ((0.075, 0.05), (0.105, 0.09), (0.105, RING_Z[0]), (-0.19, RING_Z[0]),
                                           (-0.19, 0.125), (-0.12, 0.05))]
    yield prism(side, Y * 0.256, RED)
    yield prism(rounded_rectangle((0.05, 0.145), (-0.09, 0.09), 0.085, 0.04, steps=1), Z * (RING_Z[0] - 0.085), RED)
    yield prism(_ring_outline(), Z * (RING_Z[1] - RING_Z[0]), RED)
    yield tube([Vec(0, -0.145, AXLE_HEIGHT), Vec(0, 0.145, AXLE_HEIGHT)], 0.012, STEEL)

    edge = [Vec(x, y, RING_Z[1]) for x, y in ((0.178, 0), (0.178, 0.085), (0.09, 0.18), (-0.16, 0.18), (-0.26, 0.085),
                                              (-0.26, 0))]
    yield prism(arched_over(bent(edge, 0.055)[1:-1]), Z * (DECK_TOP - RING_Z[1]), BLACK)
    yield lathe([(0.012, 0), (0.012, 0.004)], RED).moved(Vec(-0.17, 0.08, DECK_TOP))
    yield lathe([(0.006, 0), (0.006, 0.003)], GREEN, sides=8).moved(Vec(-0.135, 0.08, DECK_TOP))
    yield box((-0.2, -0.08), (-0.05, 0.04), (DECK_TOP, DECK_TOP + 0.002), STEEL)  # the access hatch


def _ring_outline() -> list[Vec]:
    """A flat facet behind every sonar."""
    half_facet = 0.019
    left = []
    for x, y, yaw in SONARS:
        centre = Vec(x, y, RING_Z[0]) - _facing(yaw) * SONAR_RELIEF
        left += [centre - _facing(yaw + 90) * half_facet, centre + _facing(yaw + 90) * half_facet]
    return arched_over(left)


def _sonars() -> Iterator[Mesh]:
    disc = lathe([(0.0185, -SONAR_RELIEF), (0.016, 0)], BLACK, sides=12, top=GOLD)
    return (disc.aimed(Vec(x, y, SONAR_HEIGHT), _facing(yaw)) for x, y, yaw in SONARS)


def _caster() -> Iterator[Mesh]:
    radius, x = 0.035, -0.215
    wheel = lathe([(0.028, -0.012), (radius, -0.006), (radius, 0.006), (0.028, 0.012)], BLACK, sides=16)
    yield wheel.aimed(Vec(x, 0, radius), Y)
    cheek = [Vec(x - 0.01, 0.014, 0.028), Vec(x + 0.008, 0.014, 0.028), Vec(x + 0.05, 0.014, 0.078),
             Vec(x + 0.005, 0.014, 0.078)]
    yield prism(cheek, Y * 0.003, STEEL).on_both_sides()
    yield box((x + 0.005, x + 0.05), (-0.017, 0.017), (0.078, 0.083), STEEL)
    yield tube([Vec(x + 0.033, 0, 0.08), Vec(x + 0.033, 0, 0.125)], 0.008, STEEL)


def _laser() -> Iterator[Mesh]:
    """A dark cone of glass between a base and a hood, with the electronics behind."""
    sill, lintel, top = SCANNER.z - 0.025, SCANNER.z + 0.025, DECK_TOP + 0.135
    yield soft_box((SCANNER.x - 0.07, SCANNER.x + 0.005), (-0.068, 0.068), (DECK_TOP, top + 0.004), 0.006, BLUE)
    for profile, material in (([(0.062, DECK_TOP), (0.062, sill)], BLUE),
                              ([(0.046, sill), (0.058, lintel)], WINDOW),
                              ([(0.064, lintel), (0.064, top - 0.008), (0.056, top)], BLUE)):
        yield lathe(profile, material, sides=20).moved(X * SCANNER.x)
