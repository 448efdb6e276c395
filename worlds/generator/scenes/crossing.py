"""The street of worlds/crossing.yaml, all of it solid. The road runs along x, on z = 0."""

import math
from collections.abc import Iterator
from itertools import cycle
from random import Random

from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import box, prism, tube
from ..modelling.surfaces import floor, polygon
from ..modelling.vector import Span, Vec, X, Y, Z
from ..street import furniture
from ..street.buildings import ROOFS, STONE, House, clock_tower
from ..street.ground import ASPHALT, GRASS, PAVING
from ..street.street import BRICK, OCHRE, SUN, houses_along
from ..textures import facades, signs
from ..village.facings import windows
from ..village.greenery import SAND
from ..village.halls import PLAYGROUND
from ..village.plan import about
from ..village.walls import Room, coping, walls
from .fittings import HEDGE, STEEL, bus_shelter, long_bench, pavement, row_of, signboard

STREET_X = (-32.0, 104.0)
ROAD_Y = (-5.6, 3.5)
FRONTS_Y = (-12.0, 7.85)
KERB_HEIGHT = 0.1
SCHOOL_X = 30.0
PLAYGROUND_X = (41.0, 59.0)
FAR = 160.0  # to the edge of the grass

RED = Material("red_paint", 0xD2452F, gloss=0.3)
YELLOW = Material("yellow_paint", 0xF2B92C, gloss=0.3)


def crossing() -> Model:
    standing = {"houses": _houses(), "school": _school(), "playground": _playground(), "furniture": _furniture(),
                "trees": _trees()}
    return Model({"ground": join(_ground()),
                  **{name: join(parts).moved(Z * KERB_HEIGHT) for name, parts in standing.items()}}, (SUN,))


def _ground() -> Iterator[Mesh]:
    west, east = STREET_X
    for x in range(round(west), round(east), 8):  # a wheel finds the triangles near it faster when they are compact
        yield floor((x, x + 8), ROAD_Y, 0, ASPHALT)
    yield pavement(STREET_X, (FRONTS_Y[0], ROAD_Y[0]), KERB_HEIGHT)
    yield pavement(STREET_X, (ROAD_Y[1], FRONTS_Y[1]), KERB_HEIGHT)
    yard, behind_yard, behind_sand = about(SCHOOL_X, 20.3), 18.15, -19.0
    for x_span, y_span, material in (
            (yard, (FRONTS_Y[1], behind_yard), PLAYGROUND), (yard, (behind_yard, FAR), GRASS),
            ((west, yard[0]), (FRONTS_Y[1], FAR), GRASS), ((yard[1], east), (FRONTS_Y[1], FAR), GRASS),
            (PLAYGROUND_X, (behind_sand, FRONTS_Y[0]), SAND), (PLAYGROUND_X, (-FAR, behind_sand), GRASS),
            ((west, PLAYGROUND_X[0]), (-FAR, FRONTS_Y[0]), GRASS),
            ((PLAYGROUND_X[1], east), (-FAR, FRONTS_Y[0]), GRASS),
            ((west - FAR, west), (-FAR, FAR), GRASS), ((east, east + FAR), (-FAR, FAR), GRASS)):
        yield floor(x_span, y_span, KERB_HEIGHT, material)
    for x_end, inwards in ((west, 1), (east, -1)):
        low, high = Vec(x_end, ROAD_Y[0], 0), Vec(x_end, ROAD_Y[1], 0)
        yield polygon([low, high, high + Z * KERB_HEIGHT, low + Z * KERB_HEIGHT][::inwards], PAVING)


def _houses() -> Iterator[Mesh]:
    (west, east), (south, north) = STREET_X, FRONTS_Y
    for seed, (start, end) in enumerate(((west, SCHOOL_X - 12), (SCHOOL_X + 12, east)), 1):
        yield row_of(houses_along(end - start, seed, with_shops=seed == 2)).moved(Vec(start, north, 0))
    for seed, (start, end) in enumerate(((west, PLAYGROUND_X[0] - 0.5), (PLAYGROUND_X[1] + 0.5, east)), 3):
        yield row_of(houses_along(end - start, seed, with_shops=seed == 3)).placed(Vec(end, south, 0), math.pi)
    yield row_of(houses_along(north - south, 5)).placed(Vec(east, north, 0), -math.pi / 2)
    yield row_of(houses_along(north - south, 6)).placed(Vec(west, south, 0), math.pi / 2)


def _school() -> Iterator[Mesh]:
    """A walled court, open to the sky so that the pupils show, in front of the main building."""
    court, facing = Room(19.7, 9.7, 0.3, [about(0, 3)], 2.5), windows(OCHRE)
    front = Vec(SCHOOL_X, FRONTS_Y[1], 0)
    yield (walls(court, facing, facing, textured(facades.blank_wall(OCHRE))) + coping(court, STONE)).moved(front)
    yield signboard(signs.sign("SCHOOL", 0x24506B), 4).moved(front + Vec(0, 0.15, facades.STOREY))
    wing = row_of([House(8, 3, OCHRE, ROOFS[0], detached=True)])
    yield join([wing.moved(X * -10), clock_tower(BRICK, 4).moved(X * -2), wing.moved(X * 2)]).moved(front + Y * 10.4)


def _playground() -> Iterator[Mesh]:
    west, east = PLAYGROUND_X
    hedges: tuple[tuple[Span, Span], ...] = (((west, west + 0.6), (-18.4, -12.2)), ((east - 0.6, east), (-18.4, -12.2)),
                                             (PLAYGROUND_X, (-19, -18.4)))
    for x, y in hedges:
        yield box(x, y, (0, 1.1), HEDGE).without_underside()
    yield _swings().moved(Vec(46, -15.5, 0))
    yield _slide().moved(Vec(52, -15.5, 0))


def _swings() -> Mesh:
    top = 2.4
    legs = (tube([Vec(x, y, -0.05), Vec(x, 0, top)], 0.05, RED, 5) for x in (-1.7, 1.7) for y in (-1, 1))
    ropes = (tube([Vec(x + side, 0, 0.5), Vec(x + side, 0, top)], 0.015, STEEL, 3)
             for x in (-0.75, 0.75) for side in (-0.22, 0.22))
    boards = (box(about(x, 0.52), (-0.1, 0.1), (0.46, 0.51), YELLOW) for x in (-0.75, 0.75))
    return join([*legs, tube([Vec(-1.8, 0, top), Vec(1.8, 0, top)], 0.06, RED, 5), *ropes, *boards])


def _slide() -> Mesh:
    legs = (box(about(x, 0.08), about(y, 0.08), (0, 2.5), furniture.TIMBER).without_underside()
            for x in (-0.5, 0.5) for y in (-0.5, 0.5))
    chute = prism([Vec(0.6, -0.35, 1.4), Vec(3.2, -0.35, 0.1), Vec(3.8, -0.35, 0.1), Vec(3.8, -0.35, 0.2),
                   Vec(3.2, -0.35, 0.2), Vec(0.6, -0.35, 1.5)], Y * 0.7, YELLOW)
    roof = prism([Vec(-0.75, -0.7, 2.5), Vec(0.75, -0.7, 2.5), Vec(0, -0.7, 3.1)], Y * 1.4, RED)
    return join([*legs, box((-0.6, 0.6), (-0.6, 0.6), (1.4, 1.5), furniture.TIMBER), chute, roof])


def _furniture() -> Iterator[Mesh]:
    """Far from the kerbs, where a laser will not take a post for someone about to cross."""
    for y, positions in ((-10.6, (-14.0, 4, 21, 40, 61, 80)), (6.5, (-6.0, 18.5, 41.5, 66, 88))):
        yield join(furniture.lamp_post().moved(Vec(x, y, 0)) for x in positions)
    yield bus_shelter().moved(Vec(12, -11.45, 0))
    for x in (12, 45, 55):
        yield long_bench(3).moved(Vec(x, -11.1, 0))


def _trees() -> Iterator[Mesh]:
    random = Random(4)
    spots = [(x, -9.8) for x in (-22, -5, 35, 70, 90)] + [(x, 6) for x in (-18, 8, 48, 76, 96)]
    for (x, y), leaves in zip(spots, cycle(furniture.FOLIAGE)):
        yield furniture.street_tree(random, leaves).moved(Vec(x, y, 0))
    for east, north in ((43, -23), (50, -25), (57, -23), (15, 22), (45, 22), (2, 24), (62, 24), (20, -26), (76, -26)):
        yield furniture.garden_tree(random).moved(Vec(east, north, 0))
