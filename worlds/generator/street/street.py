"""Lays out the terraces, trees and lamps around the road."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from ..modelling.mesh import Light, Mesh, Model, join
from ..modelling.vector import Vec, X
from ..textures.facades import Scheme, Shop
from . import furniture
from .buildings import DEPTH, ROOFS, House, building, clock_tower
from .ground import ground
from .plan import FRONTS_X, FRONTS_Y, GARAGE_X, KERB_HEIGHT, ROAD_Y, SIDE_FRONTS_X, SIDE_FRONTS_Y

# High enough that the far houses' shadows end well short of the parking strip.
SUN = Light("sun", Vec(-350, 620, 1000), 0xFFF6E5)

BRICK = Scheme("brick", 0xB45F48, 0x24506B, brick=True)
CREAM = Scheme("cream", 0xF3E5C6, 0x3C7A5A, shutters=True, flowers=True)
OCHRE = Scheme("ochre", 0xF4C65C, 0x3D7160, shutters=True)
SCHEMES = (OCHRE,
           Scheme("sky", 0x92C2E0, 0xC4433A, flowers=True),
           BRICK,
           CREAM,
           Scheme("coral", 0xEE8B6C, 0x2F4A6B),
           Scheme("mint", 0xA6D3B0, 0x8A4A3A, flowers=True),
           Scheme("rose", 0xEDB3B4, 0x5B7FA3, shutters=True))
SHOPS = (Shop("BAKERY", 0xB23A36), Shop("BOOKS", 0x27577F), Shop("CAFE", 0x2E7257), Shop("FLOWERS", 0x85427F),
         Shop("GROCER", 0xC9702A))

TOWER_WIDTH = 4.0
KERB_CLEARANCE = 1.45  # to the middle of a tree or lamp: keeps crowns off the road, and trunks clear of kerb echoes


def street() -> Model:
    return Model({"ground": ground(), **_terraces(), "trees": join(_trees()), "furniture": join(_furniture())}, (SUN,))


def _on_pavement(x: float, y: float) -> Vec:
    return Vec(x, y, KERB_HEIGHT)


def houses_along(length: float, seed: int, with_shops: bool = False) -> list[House]:
    """Houses that exactly fill `length`, neighbours always in different colours."""
    random = Random(seed)
    shares = [random.uniform(5.5, 9.5) for _ in range(round(length / 7.5))]
    shops = cycle(SHOPS[seed % len(SHOPS):] + SHOPS[:seed % len(SHOPS)])
    houses = []
    for index, share in enumerate(shares):
        width = length * share / sum(shares)
        at_end = index in (0, len(shares) - 1)
        houses.append(House(width, random.choice((2, 2, 3)), SCHEMES[(seed + index) % len(SCHEMES)],
                            random.choice(ROOFS), gabled=width < 7, detached=at_end,
                            shop=next(shops) if with_shops and index % 2 else None))
    return houses


def _terrace(houses: Sequence[House], start: Vec, yaw: float) -> Mesh:
    """Runs from `start` in the direction `yaw`, with the street on its right."""
    row, reached = Mesh(), 0.0
    for house in houses:
        row += building(house).moved(X * reached)
        reached += house.width
    return row.placed(start, yaw)


def _terraces() -> dict[str, Mesh]:
    (west, east), (right, left), (side_west, side_east) = FRONTS_X, FRONTS_Y, SIDE_FRONTS_X
    side_end, behind_corner = SIDE_FRONTS_Y[0], right - DEPTH
    side_length = behind_corner - side_end
    quarter = math.pi / 2

    garage = House(GARAGE_X[1] - GARAGE_X[0], 2, BRICK, ROOFS[1], gabled=True, garage=True)
    corner_shop = House(side_west - GARAGE_X[1], 3, OCHRE, ROOFS[0], shop=SHOPS[2], detached=True)
    right_side = [corner_shop, garage, *houses_along(GARAGE_X[0] - west, seed=4, with_shops=True)]
    return {
        "right": _terrace(right_side, _on_pavement(side_west, right), math.pi),
        "right_end": _terrace(houses_along(east - side_east, 1, with_shops=True), _on_pavement(east, right), math.pi),
        "left": _terrace(houses_along(east - west, 2, with_shops=True), _on_pavement(west, left), 0),
        "side_west": _terrace(houses_along(side_length, 5), _on_pavement(side_west, side_end), quarter),
        "side_east": _terrace(houses_along(side_length, 3), _on_pavement(side_east, behind_corner), -quarter),
        "side_end": _terrace(houses_along(side_east - side_west, 6), _on_pavement(side_east, side_end), math.pi),
        "west_end": _terrace(houses_along(left - right, 7), _on_pavement(west, right), quarter),
        "town_hall": _town_hall(left - right).placed(_on_pavement(east, left), -quarter),
    }


def _town_hall(width: float) -> Mesh:
    """Closes the view down the street."""
    wing = House((width - TOWER_WIDTH) / 2, 3, CREAM, ROOFS[1], detached=True)
    return join([building(wing), clock_tower(BRICK, TOWER_WIDTH).moved(X * wing.width),
                 building(wing).moved(X * (wing.width + TOWER_WIDTH))])


def _trees() -> Iterator[Mesh]:
    random = Random(11)
    spots = [(x, ROAD_Y[0] - KERB_CLEARANCE) for x in (-22, -5, 12, 29, 46, 59, 94, 106)]
    spots += [(x, ROAD_Y[1] + KERB_CLEARANCE) for x in (-14, 4, 22, 40, 58, 82, 100)]
    for (x, y), leaves in zip(spots, cycle(furniture.FOLIAGE)):
        yield furniture.street_tree(random, leaves).moved(_on_pavement(x, y))
    gardens = [(x, -19) for x in range(-30, 62, 11)] + [(x, 29) for x in range(-30, 120, 16)]
    for x, y in [*gardens, (104, -20), (120, -12), (128, 17), (-48, -6), (-48, 16)]:
        yield furniture.garden_tree(random).moved(_on_pavement(x + random.uniform(-2, 2), y + random.uniform(-2, 2)))


def _furniture() -> Iterator[Mesh]:
    for x in (-13, 3.5, 20.5, 37.5, 53, 71, 100):
        yield furniture.lamp_post().moved(_on_pavement(x, ROAD_Y[0] - KERB_CLEARANCE))
    for x in (-23, -5, 13, 31, 49, 71, 91):
        yield furniture.lamp_post().moved(_on_pavement(x, ROAD_Y[1] + KERB_CLEARANCE))
    for x in (-2.8, 14.2, 31.2, 48.2):
        yield furniture.bench().moved(_on_pavement(x, ROAD_Y[0] - KERB_CLEARANCE))
