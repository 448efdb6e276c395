"""Lays out the houses, the public buildings and the park along the streets."""

from collections.abc import Iterator
from random import Random

from ..modelling.mesh import Model
from ..modelling.vector import Vec
from ..street.buildings import COPPER
from ..street.furniture import lamp_post
from ..street.street import SHOPS
from . import greenery, halls, houses
from .ground import ground
from .parts import Part, named
from .plan import (BANDS_Y, EAST_STREET_X, HALF_STREET, HIGH_STREET_Y, NORTH_STREET_Y, SCHOOL_X, SIDE_STREETS_X,
                   SOUTH_STREET_Y, WEST_STREET_X, east_of, north_of, south_of, west_of)

# Where each row stands, from where to where, and how many houses are in each of its terraces.
ROWS = ((north_of(NORTH_STREET_Y), (-94, 94), (1, 3, 2, 1, 4, 1, 3, 4, 2, 1, 4, 3, 1, 3, 1)),
        (south_of(NORTH_STREET_Y), (-94, -39.5), (3, 1, 4, 2)),
        (south_of(NORTH_STREET_Y), (-26.5, 26.5), (4, 2, 4)),
        (south_of(NORTH_STREET_Y), (39.5, 75), (1, 2, 3)),
        (south_of(NORTH_STREET_Y), (78.5, 94), (3,)),
        (north_of(HIGH_STREET_Y), (-94, -58), (1, 4, 1)),
        (north_of(HIGH_STREET_Y), (78.5, 94), (3,)),
        (south_of(HIGH_STREET_Y), (-94, -68.5), (1, 3)),
        (south_of(HIGH_STREET_Y), (-65, -39.5), (3, 2)),
        (south_of(HIGH_STREET_Y), (84, 94), (2,)),
        (north_of(SOUTH_STREET_Y), (-94, -68.5), (2, 3)),
        (north_of(SOUTH_STREET_Y), (-65, -39.5), (3, 1)),
        (north_of(SOUTH_STREET_Y), (-26.5, 26.5), (3, 4, 3)),
        (north_of(SOUTH_STREET_Y), (39.5, 94), (2, 4, 1, 3)),
        (south_of(SOUTH_STREET_Y), (-94, 94), (1, 2, 4, 1, 3, 3, 1, 4, 1, 2, 4, 1, 3, 3, 1)),
        (west_of(WEST_STREET_X), (-26, -16), (2,)),
        (east_of(EAST_STREET_X), (18.5, 28), (2,)))


def village() -> Model:
    return Model(named([*ground(), *_houses(), *_public_places(), *greenery.gardens(), *_lamps()]))


def _houses() -> Iterator[Part]:
    random = Random(8)
    for frontage, span, terraces in ROWS:
        yield from houses.row(frontage, span, terraces, random)


def _public_places() -> Iterator[Part]:
    """All are on the high street."""
    north, south = north_of(HIGH_STREET_Y), south_of(HIGH_STREET_Y)
    sites = [(halls.school(5), north, SCHOOL_X, 5),
             (halls.gym(3), north, 16, 3),
             (halls.church(COPPER, 2), north, -48, 2),
             (halls.church(houses.ROOFS[3], 1), south, 16, 1),
             (halls.plant(2), south, 61, 2),
             (greenery.park(), south, SCHOOL_X, 10),
             *((halls.shop(trade, 2), north, x, 2) for trade, x in zip(SHOPS[::2], (45, 57, 69)))]
    for parts, frontage, x, setback in sites:
        for kind, mesh in parts:
            yield kind, frontage.put(mesh, x, setback)


def _lamps() -> Iterator[Part]:
    """At the junctions, just off the pavements."""
    clear = HALF_STREET + 0.3
    for x in (street_x + side * clear for street_x in SIDE_STREETS_X for side in (-1, 1)):
        for south, north in BANDS_Y:
            for y in (south + 0.3, north - 0.3):
                yield "furniture", lamp_post().moved(Vec(x, y, 0))
