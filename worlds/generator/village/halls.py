"""The public buildings. They have no roofs, so that the people inside can be seen from above.

Each is centred on x = 0 with its front on y = 0, and is paved for `setback` in front of that.
"""

from collections.abc import Iterator, Sequence

from ..modelling.curves import rectangle
from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, join
from ..modelling.polygons import edges
from ..modelling.solids import box, lathe, loft, prism
from ..modelling.surfaces import floor, picture, polygon, round_picture, upright
from ..modelling.vector import Vec, X, Y, Z
from ..street.buildings import CHIMNEY, STONE
from ..street.ground import SETTS
from ..street.street import BRICK, CREAM, OCHRE, SCHEMES
from ..textures import facades, tiling
from ..textures.facades import STOREY, Scheme, Shop
from .facings import Facing, display, lancets, windows
from .ground import slab
from .parts import Part
from .plan import FLOOR_Z, about
from .walls import Room, coping, walls

WALL = 0.3
DOOR_WIDTH = 3.0
DOOR_HEIGHT = 2.5
TOWER_WIDTH = 4.6
TOWER_HEIGHT = 9.0

SANDSTONE = Material("sandstone", 0xD6C7A6)
STEEL = Material("steel", 0xAEB8BF, gloss=0.4)
CONCRETE = Material("concrete", 0xA9ADB0)
PLAYGROUND = Material("playground", 0xC98468)
SPORTS_FLOOR = Material("sports_floor", 0x6FA8B8)
TILES = textured(tiling.FLOOR_TILES)


def school(setback: float) -> Iterator[Part]:
    room = _room(24, 16, doors=(-6, 6))
    yield from _hall("@school", room, textured(tiling.PARQUET), OCHRE)
    yield from _forecourt(room, setback, PLAYGROUND)
    pediment = prism([Vec(-3, 0, STOREY), Vec(3, 0, STOREY), Vec(0, 0, STOREY + 2.2)], Y * WALL,
                     textured(facades.blank_wall(OCHRE)))
    yield "halls", pediment + _clock(Vec(0, 0, STOREY + 0.85), -Y, 0.65)


def gym(setback: float) -> Iterator[Part]:
    room = _room(14, 10)
    yield from _hall("@gym", room, SPORTS_FLOOR, SCHEMES[1])
    yield from _forecourt(room, setback, SETTS)


def shop(trade: Shop, setback: float) -> Iterator[Part]:
    room = _room(10, 8)
    yield from _hall("@shop", room, TILES, CREAM, display(trade))
    yield from _forecourt(room, setback, SETTS)
    section = [Vec(-5, y, z) for y, z in ((0, 2.95), (-1.4, 2.6), (-1.4, 2.45), (0, 2.8))]
    yield "halls", prism(section, X * 10, textured(facades.awning_cloth(trade)))
    yield "halls", _signboard(trade)


def plant(setback: float) -> Iterator[Part]:
    """Its chimney and tanks stand to its left."""
    room = _room(36, 20, doors=(-9, 9))
    yield from _hall("@plant", room, CONCRETE, BRICK)
    yield from _forecourt(room, setback, SETTS)
    chimney = lathe([(1.6, 0), (1.5, 3), (1.25, 3.3), (0.85, 17), (1.05, 17.2), (1.05, 18)], CHIMNEY,
                    top=Material("soot", 0x26221F))
    tank = lathe([(1.9, 0), (1.9, 5), (0, 5.9)], STEEL)
    for fitting, at in ((chimney, Vec(-20.2, 17.5, 0)), (tank, Vec(-25, 17.5, 0)), (tank, Vec(-29.5, 17.5, 0))):
        yield "halls", fitting.without_underside().moved(at)


def church(spire: Material, setback: float) -> Iterator[Part]:
    """The way in is through the foot of its tower."""
    nave, facing = _room(9, 16), lancets(SANDSTONE)
    yield "@church", polygon(nave.inside(FLOOR_Z), TILES).moved(Y * TOWER_WIDTH)
    yield "halls", (walls(nave, facing, facing, SANDSTONE) + coping(nave, STONE)).moved(Y * TOWER_WIDTH)
    yield "halls", _tower(spire)
    yield "paths", slab(about(0, DOOR_WIDTH), (-setback, TOWER_WIDTH + WALL), SETTS)


def _room(width: float, depth: float, doors: Sequence[float] = (0,)) -> Room:
    return Room(width, depth, WALL, [about(x, DOOR_WIDTH) for x in doors], DOOR_HEIGHT)


def _hall(kind: str, room: Room, flooring: Material, scheme: Scheme, front: Facing | None = None) -> Iterator[Part]:
    yield kind, polygon(room.inside(FLOOR_Z), flooring)
    facing = windows(scheme)
    yield "halls", walls(room, front or facing, facing, textured(facades.blank_wall(scheme))) + coping(room, STONE)


def _forecourt(room: Room, setback: float, paving: Material) -> Iterator[Part]:
    yield "paths", slab(about(0, room.width + 2 * WALL), (-setback, 0), paving)
    for door in room.doors:
        yield "paths", floor(door, (0, WALL), FLOOR_Z, paving)


def _signboard(trade: Shop) -> Mesh:
    """Stands on the front wall, and shows the lettering at the top of the shop's picture."""
    width, height = 6.0, 0.9
    corners = upright(Vec(-width / 2, 0, STOREY), Vec(width / 2, 0, STOREY), height)
    board = prism(corners[::-1], Y * WALL, Material(f"{trade.sign.lower()}_sign", trade.colour))
    lettering = picture(corners, textured(facades.shop_front(trade))).with_uvs(
        lambda point: (0.5 + 0.7 * point.x / width, 0.825 + 0.165 * (point.z - STOREY) / height))
    without_front = (patch for patch in board.patches if any(point.y > 0 for point in patch[0].points))
    return Mesh(tuple(without_front)) + lettering


def _clock(on_wall: Vec, outwards: Vec, radius: float) -> Mesh:
    return round_picture(radius, textured(facades.CLOCK), 12).aimed(on_wall + outwards * 0.1, outwards)


def _tower(spire: Material) -> Mesh:
    inside, door = TOWER_WIDTH - 2 * WALL, [about(0, DOOR_WIDTH)]
    porch, facing = Room(inside, inside, WALL, door, DOOR_HEIGHT, back_doors=door), lancets(SANDSTONE)
    parts = [walls(porch, facing, facing, SANDSTONE), polygon(porch.inside(STOREY)[::-1], STONE)]
    for left, right in edges(porch.outside(STOREY)):
        parts += [facing(left, right), polygon(upright(left + Z * STOREY, right + Z * STOREY, STOREY), SANDSTONE),
                  _clock(left.towards(right, 0.5) + Z * 1.5 * STOREY, (right - left).unit().cross(Z), 1)]
    ledge, top = about(0, TOWER_WIDTH + 0.5), TOWER_HEIGHT + 0.3
    cap = [box(ledge, ledge, (TOWER_HEIGHT, top), STONE),
           loft([rectangle(about(0, TOWER_WIDTH), about(0, TOWER_WIDTH), top),
                 rectangle(about(0, 3), about(0, 3), top + 1.3), [Z * (top + 9)] * 4], spire)]
    return join(parts) + join(cap).moved(Y * (TOWER_WIDTH / 2))
