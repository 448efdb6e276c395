"""The looks of objects in worlds/junction.yaml, square.yaml and park_gate.yaml, and round the car parks."""

import math
from collections.abc import Iterator
from random import Random

from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import box, prism
from ..modelling.surfaces import floor
from ..modelling.vector import Vec, X, Y, Z
from ..street import furniture
from ..street.buildings import DEPTH, ROOFS, STONE, House, clock_tower, roof_section
from ..street.ground import ASPHALT, GRASS, PAVING, SETTS
from ..street.street import BRICK, CREAM, OCHRE, SCHEMES, SHOPS, houses_along
from ..textures import facades, signs
from ..village.plan import about
from .fittings import HEDGE, block, bus_shelter, centred, faced_block, long_bench, pavement, row_of, signboard


def outdoors() -> Model:
    random = Random(6)
    return Model({
        # For any scenario. Their origins are on the ground.
        "terrace": row_of(houses_along(30, 2, with_shops=True)).moved(X * -15),
        "cottages": row_of(houses_along(30, 5)).moved(X * -15),
        "tree": furniture.garden_tree(random),
        "lime": furniture.street_tree(random, furniture.FOLIAGE[2]),
        "cherry": furniture.street_tree(random, furniture.FOLIAGE[3]),
        "lamp": furniture.lamp_post(),
        "shelter": bus_shelter(),
        # In place of shapes.
        "bench": centred(long_bench(2), 0.5),
        **dict(_junction()),
        **dict(_square()),
        **dict(_park()),
    })


def _junction() -> Iterator[tuple[str, Mesh]]:
    yield "road", floor(about(0, 140), about(0, 80), 0.1, ASPHALT)
    yield "pavement", centred(pavement(about(0, 66), about(0, 36), 0.1), 0.1)
    yield "lawn", floor(about(0, 58), about(0, 18), 0.02, GRASS)
    for number in range(3):
        pair = [House(7, 2 + (number + side) % 2, SCHEMES[(2 * number + side) % len(SCHEMES)], ROOFS[number],
                      gabled=side == number % 2, shop=SHOPS[number + side] if side else None, detached=True)
                for side in range(2)]
        yield f"houses{number + 1}", centred(row_of(pair).placed(Vec(7, DEPTH / 2, 0), math.pi), 6)
    wing = row_of([House(9, 2, OCHRE, ROOFS[0], detached=True)])
    name = signboard(signs.sign("SCHOOL", 0x24506B), 3.2).moved(Vec(0, -0.05, 2.9))
    school = join([wing.moved(X * -11), clock_tower(BRICK, 4).moved(X * -2), wing.moved(X * 2), name])
    yield "school", centred(school.moved(Y * (-DEPTH / 2)), 6)
    yield "stall", centred(_stall(), 1)


def _stall() -> Mesh:
    """2.4 by 1.2, with trays of fruit under an awning."""
    posts = (block(0.06, 0.06, 1.2, furniture.TIMBER).moved(Vec(x, y, 1)) for x in (-1.15, 1.15) for y in (-0.55, 0.55))
    trays = (block(0.6, 0.8, 0.12, furniture.TIMBER, Material(f"fruit{index}", colour)).moved(Vec(x, 0, 1))
             for index, (x, colour) in enumerate(zip((-0.72, 0, 0.72), facades.WARES)))
    awning = prism([Vec(-1.35, -0.95, 2.2), Vec(-1.35, 0.95, 2.2), Vec(-1.35, 0, 2.65)], X * 2.7,
                   textured(facades.awning_cloth(SHOPS[0])))
    return join([block(2.4, 1.2, 1, furniture.TIMBER), *posts, *trays, awning])


def _square() -> Iterator[tuple[str, Mesh]]:
    """The square is paved out to the houses round it, and has a cross of setts."""
    columns, rows = ((-19, -1.2), (-1.2, 1.2), (1.2, 19)), ((-15, -1.2), (-1.2, 1.2), (1.2, 15))
    yield "square", join(floor(x, y, 0.05, SETTS if 1 in (column, row) else PAVING)
                         for column, x in enumerate(columns) for row, y in enumerate(rows))
    yield "hedge", centred(block(20, 0.6, 0.9, HEDGE), 0.9)
    cloth = textured(facades.awning_cloth(SHOPS[0]))
    awning = prism([Vec(-1.65, 1.5, 2.35), Vec(-1.65, -0.95, 2.75), Vec(-1.65, -0.95, 2.4), Vec(-1.65, 1.5, 2.25)],
                   X * 3.3, cloth)
    counter = block(3, 1.6, 1.1, textured(facades.blank_wall(CREAM)), furniture.TIMBER)
    name = signboard(signs.sign("ICES", SHOPS[0].colour), 1.8).moved(Vec(0, 0.8, 0.45))
    yield "kiosk", centred((counter + awning + name).turned(Z, math.pi / 2), 1.1)


def _park() -> Iterator[tuple[str, Mesh]]:
    """The lawn has a path from the gate, and a paved forecourt."""
    path = about(0, 3)
    yield "park", join(floor(x, y, z, material) for x, y, z, material in (
        ((-8.2, 8), (-10, path[0]), 0.01, GRASS), ((-8.2, 8), (path[1], 10), 0.01, GRASS),
        ((-8.2, -1), path, 0.01, SETTS), ((-1, 8), path, 0.01, GRASS), ((-28, -8.2), (-10, 10), -0.007, PAVING)))
    bars = (block(0.04, 0.04, 1.05, furniture.IRON).moved(Y * (0.25 * index)) for index in range(-15, 16))
    rails = (box((-0.03, 0.03), (-4, 4), (z, z + 0.05), furniture.IRON) for z in (0.12, 0.88))
    piers = (block(0.3, 0.4, 1.3, textured(facades.blank_wall(BRICK)), STONE).moved(Y * y) for y in (-4.05, 4.05))
    yield "railings", centred(join([*bars, *rails, *piers]), 1.1)
    left, ridge, right = Vec(-1.25, -1.25, 2.4), Vec(0, -1.25, 3.2), Vec(1.25, -1.25, 2.4)
    roof = prism(roof_section(left, ridge, right, (0.3, 0.3)), Y * 2.9, ROOFS[0]).moved(Y * -0.2)
    hut = faced_block(2.5, 2.5, 2.4, facades.front_door(CREAM), textured(facades.blank_wall(CREAM)))
    gables = prism([left, ridge, right], Y * 2.5, furniture.TIMBER)
    yield "hut", centred((hut + roof + gables).turned(Z, math.pi / 2), 2.4)
