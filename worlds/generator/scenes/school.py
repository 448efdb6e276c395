"""The looks of objects in worlds/fire_drill.yaml.

People walk through looks, so the furniture is on the walls, and the rugs are part of the floor.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from ..modelling.curves import rectangle
from ..modelling.material import Material, Texture, textured
from ..modelling.mesh import Mesh, Model, join
from ..modelling.surfaces import floor, picture, stitched
from ..modelling.vector import Span, Vec, Z
from ..office.furniture import OAK
from ..street.buildings import STONE
from ..street.ground import PAVING
from ..street.street import BRICK
from ..textures import classroom, facades, interior, signs
from ..village.halls import PLAYGROUND
from .fittings import SLATE, block, centred, faced_block, hung, signboard
from .indoors import CARPET, PARQUET, TILES

WALL = textured(interior.WALL)

HEIGHT = 2.2
FACE = 0.1  # from the middle of a wall
DEPTH = 0.08  # of furniture on a wall
FLOOR = 0.02  # the floor's top, in the floor's frame


def school() -> Model:
    window = facades.ground_window(BRICK)
    walls = {"facade": faced_block(36.2, 0.2, HEIGHT, window, STONE, 16, window), "hall_wall": _hall_wall(),
             "class_wall": _class_wall().turned(Z, math.pi / 2), "gable": _gable().turned(Z, -math.pi / 2)}
    return Model({"floor": join(_floor()), **{name: centred(wall, HEIGHT) for name, wall in walls.items()}})


def _floor() -> Iterator[Mesh]:
    """The origin is 2 cm above the ground, in the middle of the corridor."""
    yield stitched([*_rooms((-8.5, -1.5), CARPET, classroom.PLAIN_RUG), floor((-18, 18), (-1.5, 1.5), FLOOR, TILES),
                    *_rooms((1.5, 8.5), PARQUET, classroom.NUMBER_RUG)])
    for x, y, material in (((-22, -18), (-3, 8.5), PAVING), ((18, 22), (-3, 8.5), PAVING),
                           ((-22, 22), (8.5, 11), PAVING), ((-11, 11), (11, 19), PLAYGROUND)):
        yield floor(x, y, -0.017, material)
    for end in (-18, 18):
        yield signboard(signs.sign("EXIT", 0x1F8A4C), 1.6).placed(Vec(end, 0, 2.18), math.pi / 2)


def _rooms(y: Span, flooring: Material, rug: Texture) -> Iterator[Mesh]:
    """The floor of four rooms, each with a rug of 4 by 3 in its middle."""
    rug_y = (y[0] + 2, y[1] - 2)
    yield floor((-18, 18), (y[0], rug_y[0]), FLOOR, flooring) + floor((-18, 18), (rug_y[1], y[1]), FLOOR, flooring)
    rug_edges = (middle + side for middle in (-13.5, -4.5, 4.5, 13.5) for side in (-2, 2))
    for index, x in enumerate(pairwise([-18, *rug_edges, 18])):
        yield picture(rectangle(x, rug_y, FLOOR), textured(rug)) if index % 2 else floor(x, rug_y, FLOOR, flooring)


def _unit(front: Texture, x: float, side: int, size: tuple[float, float], columns: int, body: Material) -> Mesh:
    """Shallow furniture against a wall that runs along x. `side` is 1 for +y and -1 for -y."""
    width, height = size
    unit = faced_block(width, DEPTH, height, front, body, columns)
    return unit.placed(Vec(x, side * (FACE + DEPTH / 2), 0.04), 0 if side > 0 else math.pi)


def _hall_wall() -> Mesh:
    """The room is towards +y, and the corridor towards -y."""
    return join([block(7.6, 0.2, HEIGHT, WALL, STONE),
                 _unit(interior.BOOK_SHELVES, -2.2, 1, (2, 1.7), 2, OAK),
                 hung(classroom.PINBOARD, 0.3, FACE, (1, 2), 2), _unit(classroom.COATS, 2.6, 1, (1.8, 1.4), 1, OAK),
                 _unit(classroom.LOCKERS, -1.5, -1, (3.6, 1.5), 3, SLATE),
                 hung(classroom.PINBOARD, 2, -FACE, (1, 2), 2)])


def _front_of_class() -> Mesh:
    """On the +y side of a wall."""
    return join([hung(interior.WHITEBOARD, 0, FACE, (0.8, 2), 2.4), hung(classroom.ALPHABET, -2.3, FACE, (1, 2), 1.4),
                 _unit(interior.BOOK_SHELVES, 2.4, 1, (1, 1.7), 1, OAK)])


def _class_wall() -> Mesh:
    back_of_class = join([_unit(interior.BOOK_SHELVES, 0, -1, (3, 1.7), 3, OAK),
                          hung(interior.PAINTING, -2.5, -FACE, (1.1, 1.9), 1.3),
                          hung(interior.ABSTRACT, 2.5, -FACE, (1.1, 1.9), 1.3)])
    return block(7, 0.2, HEIGHT, WALL, STONE) + _front_of_class() + back_of_class


def _gable() -> Mesh:
    """The room is towards +y."""
    return block(7.9, 0.2, HEIGHT, textured(facades.blank_wall(BRICK)), STONE) + _front_of_class()
