"""A rover with an arm, without its wheels. The base is in the robot's frame, and each other part in its link's frame.

The robot's camera sees the arm. No part is red, so that a controller cannot mistake it for a red object.
"""

import math
from collections.abc import Iterator

from ..modelling.curves import rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft, prism, soft_box
from ..modelling.vector import ORIGIN, Vec, X, Y

PAINT = Material("paint", 0x2F68B8, gloss=0.5)  # the robot's file gives each part its own colour
CASING = Material("casing", 0x2B2F36, gloss=0.3)
ALLOY = Material("alloy", 0xD8DADE, gloss=0.6)
LENS = Material("lens", 0x5FD4F4, gloss=0.9)

DECK = 0.095
SHOULDER = Vec(0.08, 0, 0.16)
MAST = Vec(-0.1, 0.085, 0)
SEGMENT = 0.16  # the length of the upper arm or the forearm


def mobile_arm() -> Model:
    return Model({"base": join([*_chassis(), *_pedestal(), *_mast()]), "upper_arm": _segment(0.015),
                  "forearm": _segment(0.0125), "hand": _hand(), "left_finger": _finger(),
                  "right_finger": _finger().mirrored()})


def _drum(radius: float, half_width: float, material: Material) -> Mesh:
    """About the y axis."""
    return lathe([(radius, -half_width), (radius, half_width)], material, 12).aimed(ORIGIN, Y)


def _chassis() -> Iterator[Mesh]:
    def ring(inset: float, z: float) -> list[Vec]:
        return rounded_rectangle((inset - 0.16, 0.12 - inset), (inset - 0.1, 0.1 - inset), z, 0.025)

    yield loft([ring(0, 0.015), ring(0, 0.036)], CASING, Shading.BANDED)  # the bumper
    yield loft([ring(0.003, 0.036), ring(0.003, 0.086), ring(0.01, DECK)], PAINT, Shading.BANDED)
    yield box((-0.135, 0.025), (-0.07, 0.06), (DECK, DECK + 0.003), CASING, top=ALLOY)  # the lid
    yield box((-0.115, -0.035), (-0.052, 0.02), (DECK + 0.003, DECK + 0.014), CASING)  # the battery
    yield lathe([(0.022, 0.07), (0.022, 0.09)], CASING, 12).moved(X * 0.098)  # the laser
    lamp = box((0.11, 0.119), (0.04, 0.068), (0.058, 0.068), LENS)
    vents = join(box((x, x + 0.006), (0.09, 0.098), (0.05, 0.076), CASING) for x in (-0.125, -0.11, -0.095))
    yield (lamp + vents).on_both_sides()
    yield lathe([(0.01, -0.11), (0.01, 0.11)], CASING, 6).aimed(Vec(0, 0, 0.045), Y)  # the axle
    for x in (-0.135, 0.095):
        yield lathe([(0, 0), (0.011, 0.005), (0.015, 0.015)], ALLOY, 6, Shading.SMOOTH).moved(X * x)  # a caster


def _pedestal() -> Iterator[Mesh]:
    yield lathe([(0.03, DECK), (0.03, 0.115), (0.026, 0.12)], CASING, 12).moved(X * SHOULDER.x)
    outline = ((-0.02, -0.042), (0.02, -0.042), (0.02, 0.006), (0.009, 0.018), (-0.009, 0.018), (-0.02, 0.006))
    cheek = prism([Vec(x, 0.018, z) for x, z in outline], Y * 0.008, ALLOY)
    yield (cheek.on_both_sides() + _drum(0.011, 0.03, CASING)).moved(SHOULDER)


def _mast() -> Iterator[Mesh]:
    """The camera is wholly behind the sensor's position, so it does not block the view."""
    yield lathe([(0.013, 0.08), (0.013, 0.12)], CASING, 8).moved(MAST)
    yield lathe([(0.008, 0.12), (0.008, 0.405)], ALLOY, 8).moved(MAST)
    lens = lathe([(0.011, -0.008), (0.01, -0.001)], ALLOY, 10, top=LENS).aimed(ORIGIN, X)
    camera = soft_box((-0.034, -0.007), (-0.02, 0.02), (-0.015, 0.015), 0.004, CASING) + lens
    yield camera.turned(Y, math.radians(25)).moved(Vec(-0.08, MAST.y, 0.41))


def _segment(half_width: float) -> Mesh:
    """A beam along x, with the motor of the next joint at its far end."""
    beam = soft_box((-0.01, SEGMENT), (-half_width, half_width), (-half_width, half_width), 0.004, PAINT)
    motor = _drum(half_width + 0.003, half_width + 0.003, CASING) + _drum(0.007, half_width + 0.005, ALLOY)
    return beam + motor.moved(X * SEGMENT)


def _hand() -> Mesh:
    """The fingers slide along the rail at its front."""
    palm = prism([Vec(x, y, -0.0125) for x, y in ((0.005, -0.014), (0.026, -0.055), (0.04, -0.055), (0.04, 0.055),
                                                  (0.026, 0.055), (0.005, 0.014))], Vec(0, 0, 0.025), PAINT)
    return palm + box((0.04, 0.045), (-0.054, 0.054), (-0.006, 0.006), CASING)


def _finger() -> Mesh:
    """The left finger. It grips with its face at y = 0."""
    return prism([Vec(x, y, -0.01) for x, y in ((-0.035, 0), (0.035, 0), (0.035, 0.003), (0.015, 0.008),
                                                (-0.035, 0.008))], Vec(0, 0, 0.02), PAINT)
