"""Road, markings, kerbs, pavements and grass: one seamless sheet, with nothing laid over anything else."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh
from ..modelling.surfaces import floor, polygon, stitched, upright
from ..modelling.vector import Span, Vec, Z
from ..textures import tiling
from .plan import (FRONTS_X, FRONTS_Y, GARAGE_X, KERB_HEIGHT, PAVEMENT_WIDTH, ROAD_X, ROAD_Y, SIDE_FRONTS_X,
                   SIDE_FRONTS_Y, SIDE_STREET_X, SIDE_STREET_Y)

ASPHALT = textured(tiling.ASPHALT)
PAVING = textured(tiling.PAVING)
KERB = textured(tiling.KERB)
SETTS = textured(tiling.SETTS)
GRASS = textured(tiling.GRASS)
MARKING = Material("marking", 0xEEEEE8)

CENTRE_LINE_Y = (6.13, 6.27)
PARKING_LINE_Y = (2.2, 2.3)
ZEBRA_X = (72.0, 76.0)
ZEBRA_STRIPE = 0.5
KERB_WIDTH = 0.2
RAMP_TOP_Y = -2.0
GRASS_X = (-160.0, 240.0)
GRASS_Y = (-150.0, 150.0)
LONGEST_PIECE = 8.0  # of road: a wheel finds the triangles near it faster when they are compact


def ground() -> Mesh:
    return stitched([*_road(), *_kerbs(), *_pavements(), *_garage_ramp(), *_grass()])


def _cut(span: Span, length: float) -> list[Span]:
    """Equal pieces of about `length`: an odd number, so that stripes can both start and end with a gap."""
    low, high = span
    count = 2 * int((high - low) / length / 2) + 1
    return list(pairwise(low + (high - low) * index / count for index in range(count + 1)))


def _plain(x: Span, y: Span) -> Iterator[Mesh]:
    for piece in _cut(x, LONGEST_PIECE):
        yield floor(piece, y, 0, ASPHALT)


def _dashed(x: Span, y: Span, dash: float) -> Iterator[Mesh]:
    for index, piece in enumerate(_cut(x, dash)):
        yield floor(piece, y, 0, MARKING if index % 2 else ASPHALT)


def _road() -> Iterator[Mesh]:
    for x in ((ROAD_X[0], ZEBRA_X[0]), (ZEBRA_X[1], ROAD_X[1])):
        yield from _plain(x, (ROAD_Y[0], PARKING_LINE_Y[0]))
        yield from _plain(x, (PARKING_LINE_Y[1], CENTRE_LINE_Y[0]))
        yield from _dashed(x, CENTRE_LINE_Y, dash=2.6)
        yield from _plain(x, (CENTRE_LINE_Y[1], ROAD_Y[1]))

    parking_resumes = SIDE_FRONTS_X[1]
    yield from _dashed((ROAD_X[0], ZEBRA_X[0]), PARKING_LINE_Y, dash=1)
    yield from _plain((ZEBRA_X[1], parking_resumes), PARKING_LINE_Y)
    yield from _dashed((parking_resumes, ROAD_X[1]), PARKING_LINE_Y, dash=1)

    for index, y in enumerate(_cut(ROAD_Y, ZEBRA_STRIPE)):
        yield floor(ZEBRA_X, y, 0, MARKING if index % 2 else ASPHALT)
    for y in _cut(SIDE_STREET_Y, LONGEST_PIECE):
        yield floor(SIDE_STREET_X, y, 0, ASPHALT)


def _kerb_line() -> list[Vec]:
    """The foot of the kerb, clockwise round the road from one side of the garage entrance to the other."""
    (west, east), (right, left) = ROAD_X, ROAD_Y
    (side_west, side_east), side_end = SIDE_STREET_X, SIDE_STREET_Y[0]
    corners = [(GARAGE_X[0], right), (west, right), (west, left), (east, left), (east, right), (side_east, right),
               (side_east, side_end), (side_west, side_end), (side_west, right), (GARAGE_X[1], right)]
    return [Vec(x, y, 0) for x, y in corners]


def _set_back(line: Sequence[Vec], distance: float) -> list[Vec]:
    """A line of right angles, moved away from the road and up to the pavement."""
    outwards = [Z.cross(end - start).unit() for start, end in pairwise(line)]
    mitres = [outwards[0], *(before + after for before, after in pairwise(outwards)), outwards[-1]]
    return [point + mitre * distance + Z * KERB_HEIGHT for point, mitre in zip(line, mitres)]


def _kerbs() -> Iterator[Mesh]:
    line = _kerb_line()
    for (start, end), (back_start, back_end) in zip(pairwise(line), pairwise(_set_back(line, KERB_WIDTH))):
        face = upright(start, end, KERB_HEIGHT)
        stones = polygon(face, KERB) + polygon([face[3], face[2], back_end, back_start], KERB)
        yield _with_joints_across(stones, (end - start).unit())


def _with_joints_across(stones: Mesh, along: Vec) -> Mesh:
    """Maps the middle of the texture's one row of stones to face and top alike, so that their joints meet."""
    length = tiling.KERB.size[0]
    outwards = Z.cross(along)
    foot = next(stones.points())
    return stones.with_uvs(lambda point: (point.dot(along) / length, 0.3 + (point - foot).dot(outwards + Z)))


def _pavements() -> Iterator[Mesh]:
    line = _kerb_line()
    fronts = _set_back(line, PAVEMENT_WIDTH)
    for (start, end), (back_start, back_end) in zip(pairwise(_set_back(line, KERB_WIDTH)), pairwise(fronts)):
        yield polygon([start, end, back_end, back_start], PAVING)


def _garage_ramp() -> Iterator[Mesh]:
    """Flush with the road, so that a sonar finds no kerb here at all."""
    west, east = GARAGE_X
    foot_west, foot_east = Vec(west, ROAD_Y[0], 0), Vec(east, ROAD_Y[0], 0)
    top_west, top_east = Vec(west, RAMP_TOP_Y, KERB_HEIGHT), Vec(east, RAMP_TOP_Y, KERB_HEIGHT)
    yield polygon([top_west, top_east, foot_east, foot_west], SETTS)
    yield polygon([top_west, foot_west, foot_west + Z * KERB_HEIGHT], KERB)
    yield polygon([foot_east, top_east, foot_east + Z * KERB_HEIGHT], KERB)
    yield floor(GARAGE_X, (FRONTS_Y[0], RAMP_TOP_Y), KERB_HEIGHT, SETTS)


def _grass() -> Iterator[Mesh]:
    """Everything beyond the building lines, level with the pavement."""
    for x, y in (((GRASS_X[0], FRONTS_X[0]), GRASS_Y),
                 ((FRONTS_X[1], GRASS_X[1]), GRASS_Y),
                 (FRONTS_X, (FRONTS_Y[1], GRASS_Y[1])),
                 ((FRONTS_X[0], SIDE_FRONTS_X[0]), (GRASS_Y[0], FRONTS_Y[0])),
                 (SIDE_FRONTS_X, (GRASS_Y[0], SIDE_FRONTS_Y[0])),
                 ((SIDE_FRONTS_X[1], FRONTS_X[1]), (GRASS_Y[0], FRONTS_Y[0]))):
        yield floor(x, y, KERB_HEIGHT, GRASS)
