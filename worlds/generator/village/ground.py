"""Streets, alleys and blocks. Patches that can be seen lie side by side, never one on another."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..modelling.material import Material
from ..modelling.mesh import Mesh, join
from ..modelling.solids import box
from ..modelling.surfaces import floor
from ..modelling.vector import Span, X, Y
from ..street.ground import ASPHALT, MARKING, PAVING, SETTS
from .parts import Part
from .plan import (ALLEYS, BANDS_Y, COLUMNS_X, FLOOR_Z, HALF_ROAD, HALF_STREET, HIGH_STREET_Y, LONG_STREETS_Y,
                   OUTSKIRTS_Y, ROAD_Z, SCHOOL_X, SIDE_STREETS_X, VILLAGE_X, VILLAGE_Y, about)

BURIED = Material("buried", 0x74A04E)
BURIED_Z = -0.5

ROAD_Y = (-HALF_ROAD, HALF_ROAD)
CROSSING_WIDTH = 3.0
STRIPES = 11
DASH = 2.5
LINE_WIDTH = 0.16


def ground() -> Iterator[Part]:
    yield "@village", floor(VILLAGE_X, VILLAGE_Y, BURIED_Z - 0.1, BURIED)
    blocks = [*((x, y) for y in BANDS_Y for x in COLUMNS_X), *((VILLAGE_X, y) for y in OUTSKIRTS_Y)]
    for x, y in blocks:
        yield "@block", floor(x, y, BURIED_Z, BURIED)
    for street_y in LONG_STREETS_Y:
        yield from _long_street(street_y)
    for street_x in SIDE_STREETS_X:
        for y in BANDS_Y:
            yield from _side_street(street_x, y)
    for x, y in ALLEYS:
        yield "@alley", slab(x, y, SETTS)


def slab(x: Span, y: Span, material: Material) -> Mesh:
    return box(x, y, (0, FLOOR_Z), material).without_underside()


def _long_street(y: float) -> Iterator[Part]:
    """Has a crossing on each side of each junction, and one in line with each alley."""
    reach = HALF_ROAD + CROSSING_WIDTH / 2
    crossings = [x + side * reach for x in SIDE_STREETS_X for side in (-1, 1)]
    crossings += [sum(x) / 2 for x, _ in ALLEYS]
    if y == HIGH_STREET_Y:
        crossings.append(SCHOOL_X)
    mouths = [about(x, 2 * HALF_ROAD) for x in SIDE_STREETS_X]
    for kind, mesh in _street(VILLAGE_X, sorted(crossings), right_mouths=mouths if y > LONG_STREETS_Y[0] else (),
                              left_mouths=mouths if y < LONG_STREETS_Y[-1] else ()):
        yield kind, mesh.moved(Y * y)


def _side_street(x: float, y: Span) -> Iterator[Part]:
    inset = 1 + CROSSING_WIDTH / 2
    for kind, mesh in _street(y, (y[0] + inset, y[1] - inset)):
        yield kind, mesh.placed(X * x, math.pi / 2)


def _street(x: Span, crossings: Sequence[float], right_mouths: Sequence[Span] = (),
            left_mouths: Sequence[Span] = ()) -> Iterator[Part]:
    """Along the x axis. A pavement carries on, in setts, across the mouth of a side street."""
    yield "@street", floor(x, (-HALF_STREET, HALF_STREET), BURIED_Z, BURIED)
    zebras = [about(centre, CROSSING_WIDTH) for centre in crossings]
    yield "@road", join(_carriageway(piece) for piece in _split(x, zebras)[::2])
    for zebra in zebras:
        yield "@crossing", _striped(zebra)
    for y, mouths in (((-HALF_STREET, -HALF_ROAD), right_mouths), ((HALF_ROAD, HALF_STREET), left_mouths)):
        yield "@pavement", join(slab(piece, y, SETTS if index % 2 else PAVING)
                                for index, piece in enumerate(_split(x, mouths)))


def _split(whole: Span, inserts: Sequence[Span]) -> list[Span]:
    """Consecutive pieces, of which the odd ones are `inserts`."""
    return list(pairwise([whole[0], *(end for insert in inserts for end in insert), whole[1]]))


def _divided(span: Span, count: int) -> list[Span]:
    return list(pairwise(span[0] + (span[1] - span[0]) * index / count for index in range(count + 1)))


def _carriageway(x: Span) -> Mesh:
    """Each lane has a corner wherever the centre line has, so that no cracks open between them."""
    right, line, left = _split(ROAD_Y, [about(0, LINE_WIDTH)])
    pieces = _divided(x, 2 * int((x[1] - x[0]) / DASH / 2.5) + 1)
    return join(floor(piece, y, ROAD_Z, MARKING if y == line and index % 2 else ASPHALT)
                for index, piece in enumerate(pieces) for y in (right, line, left))


def _striped(x: Span) -> Mesh:
    return join(floor(x, y, ROAD_Z, MARKING if index % 2 else ASPHALT)
                for index, y in enumerate(_divided(ROAD_Y, STRIPES)))
