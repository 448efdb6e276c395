"""A robot of three stacked decks, without its wheels. The origin is on the ground under the middle of the axle."""

import math
from collections.abc import Iterator

from ..modelling.curves import circle, rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import box, lathe, prism, soft_box, tube
from ..modelling.surfaces import polygon
from ..modelling.vector import Vec, X, Z
from . import parts
from .parts import BLACK, RED, STEEL

PAINT = Material("paint", 0x3A3D42, gloss=0.3)
BATTERY = Material("battery", 0x2F7FD0, gloss=0.4)

MIDDLE = X * -0.032
HALF_SIZE, THICKNESS = 0.07, 0.007
FLOORS = (0.017, 0.066, 0.11)  # the top of each deck's plate
ROOF = 0.155
AXLE_HEIGHT = 0.033


def burger() -> Model:
    laser = parts.scanner(0.035, 0.037, 0.027, parts.CASING).moved(MIDDLE + Z * ROOF)
    return Model({"frame": join(_frame()).moved(MIDDLE), "drive": join(_drive()), "electronics": join(_electronics()),
                  "laser": laser})


def _frame() -> Iterator[Mesh]:
    """About the z axis. Each plate has a ring of holes for screws."""
    span = (-HALF_SIZE, HALF_SIZE)
    plate = prism(rounded_rectangle(span, span, -THICKNESS, 0.03, steps=1), Z * THICKNESS, PAINT)
    hole = polygon(circle(0.0035, 6, 0.0003), BLACK)
    holes = join(hole.moved(Vec(0.06, y, 0)).turned(Z, math.tau * side / 4)
                 for side in range(4) for y in (-0.024, -0.008, 0.008, 0.024))
    yield plate.moved(Z * FLOORS[0])
    yield from ((plate + holes).moved(Z * top) for top in (*FLOORS[1:], ROOF))
    for x in (-0.048, 0.048):
        yield parts.post(x, 0.048, (FLOORS[0], ROOF + 0.0015), STEEL).on_both_sides()


def _drive() -> Iterator[Mesh]:
    motor = soft_box((-0.036, 0.011), (0.032, 0.066), (FLOORS[0], 0.049), 0.003, BLACK)
    shaft = tube([Vec(0, 0.066, AXLE_HEIGHT), Vec(0, 0.076, AXLE_HEIGHT)], 0.009, STEEL)
    yield (motor + shaft).on_both_sides()
    yield soft_box((-0.092, 0.026), (-0.018, 0.018), (FLOORS[0], 0.043), 0.003, BATTERY)
    yield box((-0.07, -0.055), (-0.019, 0.019), (FLOORS[0], 0.044), BLACK)  # its strap
    yield parts.ball_caster(-0.0875, FLOORS[0] - THICKNESS)


def _electronics() -> Iterator[Mesh]:
    """The motors' controller is on the second deck, and the computer on the third."""
    yield join(_controller()).moved(MIDDLE + Z * (FLOORS[1] + 0.002))
    yield parts.computer().placed(Vec(-0.016, 0, FLOORS[2] + 0.002), math.pi)
    yield soft_box((-0.082, -0.05), (-0.016, 0.016), (ROOF, ROOF + 0.012), 0.003, BLACK)  # the laser's motor
    yield lathe([(0.008, 0), (0.008, 0.003)], STEEL, 10).moved(Vec(-0.074, 0, ROOF + 0.012))
    for y, material in ((0.003, RED), (-0.003, BLACK)):
        yield parts.wire([Vec(-0.09, y, 0.035), Vec(-0.1035, y, 0.045), Vec(-0.1035, y, 0.08), Vec(-0.078, y, 0.074)],
                         material)


def _controller() -> Iterator[Mesh]:
    top = 0.0015
    yield box((-0.052, 0.052), (-0.038, 0.038), (0, top), parts.BOARD)
    yield box((-0.01, 0.01), (-0.01, 0.01), (top, top + 0.002), BLACK)
    yield box((-0.052, -0.042), (-0.008, 0.008), (top, top + 0.009), parts.YELLOW)  # the power socket
    yield box((-0.03, 0.02), (0.03, 0.034), (top, top + 0.008), BLACK).on_both_sides()
    yield box((0.043, 0.051), (0.012, 0.028), (top, top + 0.007), parts.WHITE).on_both_sides()
    yield parts.power_lamp().moved(Vec(0.047, 0, top))
    yield lathe([(0.005, top), (0.005, 0.014)], STEEL, 8).moved(Vec(-0.03, 0.018, 0)).on_both_sides()
