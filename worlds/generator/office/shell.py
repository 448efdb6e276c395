"""The floor and walls. Doorways are gaps of full height, so that the plan can be read from above.

    y = 14  +------------+---------------+----------+
            |                   lab      |          |
            |  meeting   +-------+       |  lounge  |
            |            |library|                  |
    y = 8   +--------  --+-  ----+-  ----+--        |
            |              corridor                 |
    y = 6   +-----  +-  -----------  +-  --+--      |
            | study |   open plan    |store  kitchen|
    y = 0   +-------+----------------+-----+--------+
          x = 0                                   x = 20
"""

import math
from collections.abc import Iterator

from ..modelling.material import Material, Texture, textured
from ..modelling.mesh import Mesh, join
from ..modelling.solids import box, prism
from ..modelling.surfaces import floor, stitched
from ..modelling.vector import Span, Vec, Y, Z
from ..textures import interior, tiling

LENGTH, WIDTH, HEIGHT = 20.0, 14.0, 2.4
THICKNESS = 0.12

# The walls' faces nearest the origin. Each wall reaches THICKNESS further.
SOUTH, CORRIDOR_SOUTH, CORRIDOR_NORTH, LIBRARY_NORTH, NORTH = 0.0, 6 - THICKNESS, 8.0, 11.0, WIDTH - THICKNESS
WEST, STUDY_EAST, OPEN_PLAN_EAST, STORE_EAST, EAST = 0.0, 4.4, 13.0, 15.9, LENGTH - THICKNESS
MEETING_EAST, LIBRARY_EAST, LAB_EAST = 6.5, 10.4, 14.5
CUT_CORNER = 2.2  # a diagonal wall takes this much off each side of the north-east corner

PLASTER = textured(interior.WALL)
WALL_TOP = Material("wall_top", 0x46525C)
BLUE_CARPET = Material("blue_carpet", 0x7F9BC0, tiling.CARPET)
GREEN_CARPET = Material("green_carpet", 0x93B592, tiling.CARPET)
RED_CARPET = Material("red_carpet", 0xC98B78, tiling.CARPET)
VINYL = Material("vinyl", 0xBFD3DC, tiling.FLOOR_TILES)
TILES = textured(tiling.FLOOR_TILES)
PARQUET = textured(tiling.PARQUET)


def floors() -> Mesh:
    south, north = (0.0, CORRIDOR_SOUTH), (CORRIDOR_NORTH, WIDTH)
    return stitched([floor(x, y, 0, material) for x, y, material in (
        ((0, STUDY_EAST), south, GREEN_CARPET),
        ((STUDY_EAST, OPEN_PLAN_EAST), south, BLUE_CARPET),
        ((OPEN_PLAN_EAST, LENGTH), south, VINYL),
        ((0, LENGTH), (CORRIDOR_SOUTH, CORRIDOR_NORTH), TILES),
        ((0, MEETING_EAST), north, RED_CARPET),
        ((MEETING_EAST, LIBRARY_EAST), (CORRIDOR_NORTH, LIBRARY_NORTH), GREEN_CARPET),
        ((MEETING_EAST, LIBRARY_EAST), (LIBRARY_NORTH, WIDTH), VINYL),
        ((LIBRARY_EAST, LAB_EAST), north, VINYL),
        ((LAB_EAST, LENGTH), north, PARQUET))])


def walls() -> Mesh:
    """Walls butt against one another; where they overlapped, their tops would flicker."""
    south_rooms, north_rooms = (SOUTH + THICKNESS, CORRIDOR_SOUTH), (CORRIDOR_NORTH + THICKNESS, NORTH)
    return join([
        *_along_x(SOUTH, (0, LENGTH)),
        *_along_x(NORTH, (0, LENGTH)),
        *_along_y(WEST, (THICKNESS, NORTH)),
        *_along_y(EAST, (THICKNESS, NORTH)),
        *_along_x(CORRIDOR_SOUTH, (THICKNESS, 17.2), (2.8, 4.0), (5.2, 6.4), (11.2, 12.4), (13.8, 15.0)),
        *_along_x(CORRIDOR_NORTH, (THICKNESS, 16.0), (4.6, 5.8), (7.2, 8.4), (11.0, 12.4)),
        *_along_y(STUDY_EAST, south_rooms),
        *_along_y(OPEN_PLAN_EAST, south_rooms),
        *_along_y(STORE_EAST, south_rooms, (3.6, 4.8)),
        *_along_y(MEETING_EAST, north_rooms, (11.7, 12.9)),
        *_along_y(LIBRARY_EAST, (north_rooms[0], LIBRARY_NORTH + THICKNESS)),
        *_along_x(LIBRARY_NORTH, (MEETING_EAST + THICKNESS, LIBRARY_EAST)),
        *_along_y(LAB_EAST, north_rooms, (8.8, 10.0)),
        _diagonal_wall()]).without_underside()


def hangings() -> Iterator[Mesh]:
    """Windows, whiteboards and paintings."""
    facing_north, facing_south, facing_east, facing_west = 0, math.pi, -math.pi / 2, math.pi / 2
    for x in (2.2, 6.6, 10.6, 18.0):
        yield _hanging(interior.WINDOW, x, SOUTH + THICKNESS, facing_north)
    for x in (1.9, 4.6, 8.6, 12.4, 16.2):
        yield _hanging(interior.WINDOW, x, NORTH, facing_south)
    yield _hanging(interior.WINDOW, WEST + THICKNESS, 7, facing_east)
    yield _hanging(interior.WINDOW, EAST, 7, facing_west)
    yield _hanging(interior.WHITEBOARD, WEST + THICKNESS, 11, facing_east)
    yield _hanging(interior.WHITEBOARD, LAB_EAST, 11.4, facing_west)
    yield _hanging(interior.WHITEBOARD, 8.8, CORRIDOR_SOUTH + THICKNESS, facing_north)
    yield _hanging(interior.PAINTING, 9.7, CORRIDOR_NORTH, facing_south)
    yield _hanging(interior.PAINTING, EAST, 10.1, facing_west)


def _between(whole: Span, doorways: tuple[Span, ...]) -> Iterator[Span]:
    ends = [whole[0], *(edge for doorway in doorways for edge in doorway), whole[1]]
    return zip(ends[::2], ends[1::2])


def _along_x(y: float, x: Span, *doorways: Span) -> Iterator[Mesh]:
    return (box(piece, (y, y + THICKNESS), (0, HEIGHT), PLASTER, WALL_TOP) for piece in _between(x, doorways))


def _along_y(x: float, y: Span, *doorways: Span) -> Iterator[Mesh]:
    return (box((x, x + THICKNESS), piece, (0, HEIGHT), PLASTER, WALL_TOP) for piece in _between(y, doorways))


def _diagonal_wall() -> Mesh:
    """Solid to the corner, so that there is no sealed pocket of floor behind it."""
    corner = [Vec(EAST, NORTH - CUT_CORNER, 0), Vec(EAST, NORTH, 0), Vec(EAST - CUT_CORNER, NORTH, 0)]
    return prism(corner, Z * HEIGHT, PLASTER, WALL_TOP)


def _hanging(texture: Texture, x: float, y: float, yaw: float) -> Mesh:
    """A thin panel centred on the point (x, y) of a wall's face. At zero yaw it faces +y."""
    width, bottom, height = 1.8, 1.05, 1.1
    outline = [Vec(side * width / 2, 0, bottom + rise) for side, rise in ((1, 0), (-1, 0), (-1, height), (1, height))]
    panel = prism(outline, Y * 0.02, WALL_TOP, top=textured(texture))
    return panel.with_uvs(lambda point: (0.5 - point.x / width, (point.z - bottom) / height)).placed(Vec(x, y, 0), yaw)
