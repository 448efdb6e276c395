"""Furniture, solid down to the floor so that low sonars and lasers see it.

A piece with a back has the middle of that back on the origin and faces +y. Any other is centred on the origin.
"""

import math

from ..modelling.curves import rectangle, rounded_rectangle
from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, join
from ..modelling.polygons import edges
from ..modelling.solids import box, lathe, loft, prism, soft_box
from ..modelling.surfaces import picture, polygon, upright
from ..modelling.vector import ORIGIN, Span, Vec, X, Y, Z
from ..textures import interior

OAK = Material("oak", interior.OAK, gloss=0.15)
WHITE = Material("laminate", 0xECECE8)
CHARCOAL = Material("charcoal", 0x30353C)
CARDBOARD = Material("cardboard", 0xBE9560)
POT = Material("pot", 0xC66F48)
SOIL = Material("soil", 0x45332A)
LEAVES = Material("leaves", 0x46984C)
TEAL = Material("teal", 0x2C8C96)
MUSTARD = Material("mustard", 0xE3A62F)
DRAWERS = textured(interior.DRAWER)
BOOKS = textured(interior.BOOK_SHELVES)
SCREEN = textured(interior.SCREEN)

TABLE_TOP = (0.7, 0.74)


def workstation() -> Mesh:
    """A panel-sided desk, 1.6 by 0.75, with a computer and a chair that reaches y = 1.15."""
    under_top = (0, TABLE_TOP[0])
    keyboard = box((-0.4, 0.02), (0.48, 0.62), (TABLE_TOP[1], 0.76), CHARCOAL)
    stand = box((-0.24, -0.14), (0.14, 0.22), (TABLE_TOP[1], 0.84), CHARCOAL)
    return join([box((-0.8, 0.8), (0, 0.75), TABLE_TOP, OAK),
                 box((-0.78, -0.74), (0.02, 0.72), under_top, WHITE),
                 box((-0.74, 0.36), (0.02, 0.06), under_top, WHITE),
                 _fronted((0.36, 0.78), (0.02, 0.72), under_top, WHITE, DRAWERS, rows=3),
                 _fronted((-0.49, 0.11), (0.17, 0.2), (0.84, 1.2), CHARCOAL, SCREEN),
                 keyboard, stand, chair(TEAL).placed(Vec(-0.19, 1.15, 0), math.pi)])


def chair(cloth: Material) -> Mesh:
    return join([box((-0.21, 0.21), (0.03, 0.45), (0, 0.38), CHARCOAL),
                 soft_box((-0.24, 0.24), (0.05, 0.48), (0.37, 0.47), 0.03, cloth),
                 soft_box((-0.23, 0.23), (0, 0.08), (0.4, 0.88), 0.03, cloth)])


def shelves(bays: int) -> Mesh:
    """Each bay is 1 m wide."""
    return _fronted((-bays / 2, bays / 2), (0, 0.35), (0, 1.9), OAK, BOOKS, columns=bays)


def cabinets(count: int) -> Mesh:
    """Each is 0.5 m wide."""
    return _fronted((-count / 4, count / 4), (0, 0.55), (0, 1.3), WHITE, DRAWERS, columns=count, rows=4)


def counter(units: int) -> Mesh:
    """Each unit is 0.6 m wide."""
    x = (-0.3 * units, 0.3 * units)
    return _fronted(x, (0, 0.58), (0, 0.86), WHITE, DRAWERS, columns=units) + box(x, (0, 0.6), (0.86, 0.9), OAK)


def fridge() -> Mesh:
    return _fronted((-0.33, 0.33), (0, 0.65), (0, 1.8), WHITE, DRAWERS, rows=2)


def sofa(seats: int, cloth: Material) -> Mesh:
    """0.85 m deep, and 0.36 m wider than its seats of 0.6 m."""
    half = 0.3 * seats
    parts = [box((-half - 0.16, half + 0.16), (0.02, 0.82), (0, 0.28), cloth)]
    for left in (-half - 0.18, half):
        parts.append(soft_box((left, left + 0.18), (0, 0.85), (0.2, 0.62), 0.04, cloth))
    for seat in range(seats):
        x = (-half + 0.6 * seat, -half + 0.6 * (seat + 1))
        parts += [soft_box(x, (0.2, 0.85), (0.27, 0.45), 0.04, cloth),
                  soft_box(x, (0, 0.24), (0.27, 0.82), 0.05, cloth)]
    return join(parts)


def meeting_table() -> Mesh:
    """3 by 1.2, on a plinth, with eight chairs that reach y = 0.95."""
    top = prism(rounded_rectangle((-1.5, 1.5), (-0.6, 0.6), TABLE_TOP[0], 0.25, steps=3), Z * 0.04, OAK)
    chairs = join(chair(MUSTARD).moved(Vec(x, -0.95, 0)) for x in (-1.05, -0.35, 0.35, 1.05))
    return top + box((-1.42, 1.42), (-0.42, 0.42), (0, TABLE_TOP[0]), WHITE) + chairs.on_both_sides()


def drum_table(radius: float, height: float) -> Mesh:
    return lathe([(radius - 0.04, 0), (radius - 0.04, height - 0.04)], WHITE, 16) + lathe(
        [(radius, height - 0.04), (radius, height)], OAK, 16)


def cartons() -> Mesh:
    upper = box((-0.25, 0.25), (-0.2, 0.2), (0.55, 0.95), CARDBOARD).turned(Z, 0.3)
    return box((-0.4, 0.4), (-0.35, 0.35), (0, 0.55), CARDBOARD) + upper


def plant() -> Mesh:
    """Its leaves start above the height of a small robot."""
    leaves = []
    for index in range(9):
        length, lean = 1.05 - 0.05 * index, 0.08 + 0.045 * index
        middle = [Vec(x, y, 0.6 * length) for x, y in ((0.015, 0), (0, 0.09), (-0.015, 0), (0, -0.09))]
        leaf = loft([[ORIGIN] * 4, middle, [X * 0.06 + Z * length] * 4], LEAVES)
        leaves.append(leaf.turned(Y, lean).moved(X * 0.04).placed(Z * 0.43, yaw=2.4 * index))  # golden angle
    return join([lathe([(0.18, 0), (0.22, 0.45)], POT, 10, top=SOIL), *leaves])


def _fronted(x: Span, y: Span, z: Span, carcass: Material, front: Material, columns: int = 1, rows: int = 1) -> Mesh:
    """A box with a picture, repeated in a grid, for its +y face."""
    back, right, face, left = (upright(start, end, z[1] - z[0]) for start, end in edges(rectangle(x, y, z[0])))
    others = (back, right, left, rectangle(x, y, z[1]), rectangle(x, y, z[0])[::-1])
    return join([picture(face, front, columns, rows), *(polygon(outline, carcass) for outline in others)])
