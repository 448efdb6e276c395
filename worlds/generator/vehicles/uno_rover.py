"""An Arduino rover without its wheels. The origin is on the ground under the middle of the axle."""

import math
from collections.abc import Iterator

from ..modelling.curves import arched_over, bent
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import box, lathe, prism
from ..modelling.vector import Vec, X, Y, Z
from . import parts
from .parts import BLACK, RED, STEEL, WHITE, YELLOW

PAINT = Material("paint", 0x2563B8, gloss=0.5)

BELLY, DECK = 0.02, 0.05
# x, y, z and the yaw in degrees, as in robots/uno_rover.yaml
SONARS = ((0.07, 0.05, 0.065, 45), (0.08, 0, 0.065, 0), (0.07, -0.05, 0.065, -45))
LEFT_RANGER, RANGER_YAW = Vec(0.02, 0.04, 0.085), math.radians(18)


def uno_rover() -> Model:
    sonars = (parts.sonar().placed(Vec(x, y, z), math.radians(yaw)) for x, y, z, yaw in SONARS)
    return Model({"body": join(_body()), "electronics": join(_electronics()), "sonars": join(sonars),
                  "rangers": _ranger().placed(LEFT_RANGER, RANGER_YAW).on_both_sides()})


def _body() -> Iterator[Mesh]:
    edge = [Vec(x, y, 0) for x, y in ((0.08, 0), (0.08, 0.032), (0.06, 0.055), (-0.12, 0.055), (-0.12, 0))]
    outline = arched_over(bent(edge, 0.012, steps=2)[1:-1])
    yield from parts.hobby_chassis(outline, (BELLY, DECK), ((0.046, 0.028), (-0.106, 0.043)), PAINT)
    yield from (parts.ball_caster(x, BELLY) for x in (0.0655, -0.1055))
    # The sonars' bracket is one strip, bent to face three ways.
    strip = [Vec(0.0445, 0.056, DECK), Vec(0.0665, 0.034, DECK), Vec(0.0665, -0.034, DECK), Vec(0.0445, -0.056, DECK)]
    yield prism([*strip, *(point - X * 0.003 for point in reversed(strip))], Z * 0.023, STEEL)


def _electronics() -> Iterator[Mesh]:
    yield parts.battery_pack().moved(Vec(-0.085, 0, DECK))
    yield parts.arduino().moved(Vec(-0.012, 0, DECK + 0.001))
    for y, material in ((-0.015, RED), (-0.02, BLACK)):
        yield parts.wire([Vec(-0.058, y, 0.06), Vec(-0.052, y, 0.072), Vec(-0.04, y, 0.069), Vec(-0.038, y, 0.052)],
                         material)
    for x, material in ((0.016, YELLOW), (0.01, RED)):  # to the sonars
        yield parts.wire([Vec(x, 0.0235, 0.058), Vec(x, 0.0235, 0.074), Vec(0.045, x, 0.076), Vec(0.064, x, 0.066)],
                         material).on_both_sides()


def _ranger() -> Mesh:
    """A Sharp infrared ranger on a post. It faces +x, and the origin is between the faces of its lenses."""
    case = box((-0.0135, -0.003), (-0.015, 0.015), (-0.0065, 0.0065), BLACK)
    ears = box((-0.0125, -0.011), (-0.022, 0.022), (-0.0035, 0.0035), BLACK)
    lens = lathe([(0.0045, -0.003), (0.004, 0)], STEEL, 8, top=parts.WINDOW).aimed(Y * 0.01, X)
    plug = box((-0.013, -0.005), (-0.005, 0.005), (-0.012, -0.0065), WHITE)
    return join([case, ears, lens.on_both_sides(), plug, parts.post(-0.009, 0, (DECK - LEFT_RANGER.z, -0.012))])
