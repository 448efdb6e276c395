"""Hedges, garden trees and the park."""

import math
from collections.abc import Iterator
from itertools import cycle, pairwise
from random import Random

from ..modelling.material import Material
from ..modelling.mesh import Mesh, join
from ..modelling.solids import box, lathe
from ..modelling.surfaces import floor
from ..modelling.vector import Span, Vec
from ..street import furniture
from ..street.buildings import STONE
from .parts import Part
from .plan import ALLEYS, FLOOR_Z

HEDGE = Material("hedge", 0x3F7540)
LAWN = Material("lawn", 0x84B556)
SAND = Material("sand", 0xDCC9A0)
WATER = Material("water", 0x62AEDB, gloss=0.7)

HEDGE_WIDTH = 0.5
GARDEN_TREES = ((-90, 21), (-81, 23), (-72, 20), (-62, 22), (10, 24.5), (21, 24.5), (53, 23), (61, 22), (69, 23),
                (84, 20), (91, 23), (-90, -22), (-82, -20), (-74, -23), (-60, -21), (-52, -22))


def hedge(x: Span, y: Span) -> Mesh:
    return box(x, y, (0, 1.2), HEDGE).without_underside()


def gardens() -> Iterator[Part]:
    random = Random(5)
    for (west, east), (south, north) in ALLEYS:
        for x in ((west - HEDGE_WIDTH, west), (east, east + HEDGE_WIDTH)):
            yield "hedges", hedge(x, (south + 1, north - 1))
    outskirts = [(x + random.uniform(-3, 3), side * random.uniform(59.5, 62))
                 for side in (-1, 1) for x in range(-88, 89, 8)]
    for east, north in (*GARDEN_TREES, *outskirts):
        yield "trees", furniture.garden_tree(random).moved(Vec(east, north, 0))


def park() -> Iterator[Part]:
    """About the origin: four lawns, and two paths that meet at a fountain."""
    columns, rows = (list(pairwise((-half, -4, -1.5, 1.5, 4, half))) for half in (15, 10))

    def surface(column: int, row: int) -> Material:
        offsets = abs(column - 2), abs(row - 2)
        return SAND if min(offsets) == 0 or max(offsets) == 1 else LAWN

    yield "@park", join(floor(x, y, FLOOR_Z, surface(column, row))
                        for column, x in enumerate(columns) for row, y in enumerate(rows))
    fountain = (lathe([(1.6, 0), (1.6, 0.6), (1.35, 0.6), (1.35, 0.5)], STONE, top=WATER)
                + lathe([(0.2, 0.4), (0.15, 1.2), (0.65, 1.45)], STONE, 8, top=WATER))
    yield "furniture", fountain.without_underside()
    for side, yaw in ((-1, 0), (1, math.pi)):
        for x in (-11, -7, 7, 11):
            yield "furniture", furniture.bench().placed(Vec(x, side * 2, FLOOR_Z), yaw)
    random = Random(3)
    spots = ((-12.5, 7), (-6.5, 7.5), (7, 7), (12.5, 6), (-12, -6.5), (-6.5, -7.5), (12.5, -7.5), (7, -6.5))
    for (east, north), leaves in zip(spots, cycle(furniture.FOLIAGE[::-1])):
        yield "trees", furniture.street_tree(random, leaves).moved(Vec(east, north, 0))
