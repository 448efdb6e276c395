"""Where things are. Three long streets run east along +x, joined by side streets; the ground is at z = 0."""

import math
from dataclasses import dataclass
from itertools import pairwise

from ..modelling.mesh import Mesh
from ..modelling.vector import Span, Vec, Y, Z

VILLAGE_X = (-95.0, 95.0)
VILLAGE_Y = (-65.0, 65.0)

ROAD_Z = 0.04
FLOOR_Z = 0.08  # pavements, paths and floors

HALF_ROAD = 3.0
HALF_STREET = 5.5  # a pavement wider

# Centre lines.
LONG_STREETS_Y = SOUTH_STREET_Y, HIGH_STREET_Y, NORTH_STREET_Y = (-43.0, 0.0, 43.0)
SIDE_STREETS_X = WEST_STREET_X, EAST_STREET_X = (-33.0, 33.0)
SCHOOL_X = -10.0  # also its crossing, and the park opposite

# The land between the streets.
COLUMNS_X = tuple((west + HALF_STREET, east - HALF_STREET) for west, east in
                  pairwise((VILLAGE_X[0] - HALF_STREET, *SIDE_STREETS_X, VILLAGE_X[1] + HALF_STREET)))
BANDS_Y = tuple((south + HALF_STREET, north - HALF_STREET) for south, north in pairwise(LONG_STREETS_Y))
OUTSKIRTS_Y = ((VILLAGE_Y[0], SOUTH_STREET_Y - HALF_STREET), (NORTH_STREET_Y + HALF_STREET, VILLAGE_Y[1]))

ALLEYS = (((-68.0, -65.5), BANDS_Y[0]), ((75.5, 78.0), BANDS_Y[1]))


@dataclass(frozen=True)
class Frontage:
    """One edge of a street, along which buildings stand."""

    origin: Vec
    along: Vec  # +x or +y
    yaw: float  # turns something that faces -y towards the street

    def put(self, mesh: Mesh, position: float, setback: float = 0) -> Mesh:
        """`position` is the x or y of the mesh's origin along the street."""
        return mesh.placed(self.origin + self.along * position + Y.turned(Z, self.yaw) * setback, self.yaw)


def north_of(street_y: float) -> Frontage:
    return Frontage(Vec(0, street_y + HALF_STREET, 0), Vec(1, 0, 0), 0)


def south_of(street_y: float) -> Frontage:
    return Frontage(Vec(0, street_y - HALF_STREET, 0), Vec(1, 0, 0), math.pi)


def east_of(street_x: float) -> Frontage:
    return Frontage(Vec(street_x + HALF_STREET, 0, 0), Y, -math.pi / 2)


def west_of(street_x: float) -> Frontage:
    return Frontage(Vec(street_x - HALF_STREET, 0, 0), Y, math.pi / 2)


def about(centre: float, width: float) -> Span:
    return centre - width / 2, centre + width / 2
