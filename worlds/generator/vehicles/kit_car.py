"""A two-motor kit car without its wheels, or the sonar that its servo turns. The origin is on the ground under the
middle of the axle."""

from collections.abc import Iterator

from ..modelling.curves import arched_over, bent
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import box, lathe
from ..modelling.vector import Vec, X
from . import parts
from .parts import BLACK, RED, WHITE

PAINT = Material("paint", 0xF2C52B, gloss=0.5)
SERVO = Material("servo", 0x2456D8, gloss=0.6)

BELLY, DECK = 0.02, 0.045
SHAFT_X = 0.055


def kit_car() -> Model:
    return Model({"body": join([*_body(), *_electronics(), *_servo()])})


def _body() -> Iterator[Mesh]:
    edge = [Vec(x, y, 0) for x, y in ((0.07, 0), (0.07, 0.05), (-0.14, 0.05), (-0.14, 0))]
    outline = arched_over([*bent(edge[:3], 0.04, steps=5)[1:-1], *bent(edge[1:], 0.012, steps=2)[1:-1]])
    yield from parts.hobby_chassis(outline, (BELLY, DECK), ((0.042, 0.034), (-0.128, 0.04)), PAINT)
    yield from (parts.ball_caster(x, BELLY) for x in (0.0555, -0.1255))


def _electronics() -> Iterator[Mesh]:
    yield parts.battery_pack().moved(Vec(-0.1, 0, DECK))
    yield parts.arduino().moved(Vec(-0.025, 0, DECK + 0.001))
    yield box((-0.1, -0.082), (0.035, 0.045), (DECK, DECK + 0.004), BLACK)  # the switch
    yield box((-0.091, -0.085), (0.037, 0.043), (DECK + 0.004, DECK + 0.007), RED)
    for y, material in ((-0.015, RED), (-0.02, BLACK)):
        yield parts.wire([Vec(-0.073, y, 0.055), Vec(-0.066, y, 0.067), Vec(-0.054, y, 0.064), Vec(-0.052, y, 0.047)],
                         material)
    for x, material in ((0.004, BLACK), (0, RED), (-0.004, WHITE)):  # to the servo
        yield parts.wire([Vec(x, 0.0235, 0.053), Vec(x, 0.0235, 0.068), Vec(0.025, 0.004 - x, 0.064),
                          Vec(0.04, -x, 0.05)], material)


def _servo() -> Iterator[Mesh]:
    yield box((0.0385, 0.0615), (-0.006, 0.006), (DECK, 0.063), SERVO)
    yield box((0.034, 0.066), (-0.0058, 0.0058), (0.057, 0.059), SERVO)  # its lugs
    yield box((0.042, 0.058), (-0.0063, 0.0063), (0.048, 0.055), WHITE)  # its label
    yield lathe([(0.0058, 0.063), (0.0058, 0.067)], SERVO, 10).moved(X * SHAFT_X)
    yield lathe([(0.003, 0.067), (0.003, 0.08)], WHITE, 8).moved(X * SHAFT_X)
