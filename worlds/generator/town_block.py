"""One block of the town: four halls on a pavement, centred on the origin. They have no roofs, so that people show."""

import math
from random import Random

from .modelling.material import Material, textured
from .modelling.mesh import Mesh, Model, join
from .modelling.surfaces import floor
from .modelling.vector import Vec
from .street import furniture
from .street.buildings import STONE
from .street.ground import PAVING, SETTS
from .street.street import BRICK, CREAM, OCHRE, SCHEMES
from .textures import facades, tiling
from .textures.facades import Scheme
from .village.facings import windows
from .village.plan import about
from .village.walls import Room, coping, walls

PITCH = 60.0  # from one block to the next; worlds/town.yaml has this and the next two
HALL_CENTRE = 12.0
HALL_WIDTH = 21.0  # inside its walls
WALL = 0.4
FLOOR_Z = 0.02


def town_block() -> Model:
    parquet, tiles = textured(tiling.PARQUET), textured(tiling.FLOOR_TILES)
    halls = ((-1, 1, CREAM, parquet), (1, 1, SCHEMES[1], parquet),
             (-1, -1, BRICK, Material("concrete", 0xA9ADB0)), (1, -1, OCHRE, tiles))
    random = Random(2)
    trees = (furniture.street_tree(random, leaves).moved(Vec(side * 25.5, 0, 0))
             for side, leaves in zip((-1, 1), furniture.FOLIAGE))
    return Model({"ground": _ground(), "halls": join(_hall(*hall) for hall in halls), "trees": join(trees)})


def _ground() -> Mesh:
    """The halls' floors lie on it."""
    edges = (-PITCH / 2, -26.5, 26.5, PITCH / 2)
    spans = list(zip(edges, edges[1:]))
    return join(floor(x, y, -FLOOR_Z, PAVING if x == y == spans[1] else SETTS) for x in spans for y in spans)


def _hall(east: int, north: int, scheme: Scheme, flooring: Material) -> Mesh:
    """Its doors are towards the nearer street that runs along x."""
    room = Room(HALL_WIDTH, HALL_WIDTH, WALL, [about(-5, 3), about(5, 3)], 2.5)
    depth = HALL_WIDTH + 2 * WALL
    hall = (walls(room, windows(scheme), windows(scheme), textured(facades.blank_wall(scheme))) + coping(room, STONE)
            + floor(about(0, depth), (0, depth), FLOOR_Z, flooring))
    return hall.placed(Vec(east * HALL_CENTRE, north * (HALL_CENTRE + depth / 2), 0), math.pi if north > 0 else 0)
