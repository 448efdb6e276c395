"""The looks of objects in worlds/exhibition.yaml, lift.yaml and hall.yaml, and plain floors."""

import math
from collections.abc import Iterator

from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import box, lathe
from ..modelling.surfaces import floor
from ..modelling.vector import Vec, X, Y, Z
from ..office import furniture
from ..street.ground import PAVING
from ..textures import interior, tiling
from ..village.plan import about
from .fittings import SLATE, block, centred, faced_block, hung, over_ground

PARQUET = textured(tiling.PARQUET)
TILES = Material("warm_tiles", 0xD9D2C4, tiling.FLOOR_TILES)
CARPET = Material("green_carpet", 0x8FB5A5, tiling.CARPET)
PLASTER = Material("plaster", 0xEFE7D8)


def indoors() -> Model:
    return Model({
        "parquet": over_ground(floor(about(0, 20), about(0, 20), 0, PARQUET)),
        "tiles": over_ground(floor(about(0, 14), about(0, 14), 0, TILES)),
        "crate": centred(_crate(), 0.5),
        "trolley": centred(_trolley(), 0.7),
        **dict(_exhibition()),
        **dict(_library()),
    })


def _crate() -> Mesh:
    boards = Material("boards", 0xF2DDB8, tiling.PARQUET)
    posts = (block(0.06, 0.06, 0.5, furniture.OAK).moved(Vec(x, y, 0)) for x in (-0.22, 0.22) for y in (-0.22, 0.22))
    return block(0.48, 0.48, 0.49, boards) + join(posts)


def _trolley() -> Mesh:
    wheels = (lathe([(0.05, -0.02), (0.05, 0.02)], SLATE, 8).aimed(Vec(x, y, 0.05), Y)
              for x in (-0.3, 0.3) for y in (-0.2, 0.2))
    load = box((-0.32, 0.1), (-0.2, 0.2), (0.5, 0.7), furniture.CARDBOARD)
    return join([*wheels, box((-0.4, 0.4), (-0.25, 0.25), (0.1, 0.5), furniture.TEAL, top=SLATE), load])


def _exhibition() -> Iterator[tuple[str, Mesh]]:
    yield "gallery", over_ground(floor((-15, 7), (-8, 8), 0, PARQUET) + floor((7, 15), (-8, 0), 0, CARPET)
                                 + floor((7, 15), (0, 8), 0, TILES))
    art = (interior.PAINTING, interior.ABSTRACT)
    pictures = join(hung(art[index % 2], x, side * 0.1, (0.9, 2), 1.8)
                    for index, x in enumerate((-12, -8, -4, 0, 4)) for side in (-1, 1))
    yield "art_wall", centred(block(30.2, 0.2, 2.4, PLASTER, SLATE) + pictures, 2.4)
    partition = join([block(11, 0.2, 2.4, Material("partition", 0x3F6F8F), SLATE),
                      hung(art[1], 0, 0.1, (0.9, 2), 1.8), hung(art[0], -3.2, 0.1, (0.9, 2), 1.8)])
    yield "partition", centred(partition.turned(Z, math.pi / 2), 2.4)
    yield "counter", centred(furniture.counter(5).placed(X * 0.3, math.pi / 2), 1)
    yield "table", centred(furniture.drum_table(0.35, 0.74), 0.74)
    yield "chair", centred(furniture.chair(furniture.MUSTARD).placed(X * -0.26, -math.pi / 2), 0.5)


def _library() -> Iterator[tuple[str, Mesh]]:
    """Three storeys of 3.2 m. The walls' insides are towards +y and -x."""
    storey, height = 3.2, 8.96
    yield "storey", centred(box(about(0, 14), about(0, 9), (0, 0.2), PLASTER, top=PARQUET), 0.2)
    yield "lobby", over_ground(floor(about(0, 14), (-4.5, 6.5), 0, TILES) + floor((-18, -7), (-4.5, 8), 0, PAVING))
    windows = join(hung(interior.WINDOW, x, 0.1, (storey * level + 1, storey * level + 2.2), 2)
                   for level in range(3) for x in (-5, -2, 1, 4))
    yield "window_wall", centred(block(14.2, 0.2, height, PLASTER) + windows, height)
    books = join(hung(interior.BOOK_SHELVES, x, 0.1, (storey, storey + 1.9), 1) for x in range(-2, 3))
    pictures = hung(interior.PAINTING, 0, 0.1, (1, 2.1), 1.8) + hung(interior.WHITEBOARD, 0, 0.1, (7.3, 8.4), 1.8)
    yield "book_wall", centred((block(11, 0.2, height, PLASTER) + books + pictures).turned(Z, math.pi / 2), height)
    screen = faced_block(0.55, 0.04, 0.36, interior.SCREEN, SLATE).moved(Z * 0.75)
    yield "desk", centred((block(2, 0.8, 0.75, furniture.WHITE, furniture.OAK) + screen).turned(Z, math.pi / 2), 0.75)
