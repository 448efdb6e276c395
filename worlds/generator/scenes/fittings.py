"""Things that several scenes use. Each stands on z = 0, centred on the origin; those with a front face +y."""

import math
from collections.abc import Sequence

from ..modelling.curves import rectangle
from ..modelling.material import Material, Texture, textured
from ..modelling.mesh import Mesh, join
from ..modelling.polygons import edges
from ..modelling.solids import box
from ..modelling.surfaces import picture, polygon, upright
from ..modelling.vector import Span, Vec, X, Z
from ..street import furniture
from ..street.buildings import House, building
from ..street.ground import KERB, PAVING
from ..textures import signs, tiling
from ..village.plan import about

STEEL = Material("steel", 0xAEB8BF, gloss=0.4)
SLATE = Material("dark_steel", 0x3A434D, gloss=0.2)
HEDGE = textured(tiling.HEDGE)
BUS_STOP = signs.sign("BUS", 0xC4433A)

OVER_GROUND = 0.002  # a floor that covers the endless ground is this far above it, or the two would flicker
FLOOR_CENTRE = -0.1  # of the box under such a floor, which is itself hidden under the ground


def centred(mesh: Mesh, height: float) -> Mesh:
    """Moves the origin from the foot of a shape of that height to its centre."""
    return mesh.moved(Z * (-height / 2))


def over_ground(mesh: Mesh) -> Mesh:
    """Takes floors and scenery that stand on z = 0 into the frame of the box under the ground."""
    return mesh.moved(Z * (OVER_GROUND - FLOOR_CENTRE))


def block(length: float, depth: float, height: float, sides: Material, top: Material | None = None) -> Mesh:
    return box(about(0, length), about(0, depth), (0, height), sides, top).without_underside()


def faced_block(length: float, depth: float, height: float, front: Texture, body: Material, columns: float = 1,
                back: Texture | None = None) -> Mesh:
    """A block with a picture on its front, and perhaps one on its back."""
    plan = rectangle(about(0, length), about(0, depth))
    faces = (picture(upright(*edge, height), textured(texture), columns) if texture
             else polygon(upright(*edge, height), body)
             for edge, texture in zip(edges(plan), (back, None, front, None)))
    return join(faces) + polygon([corner + Z * height for corner in plan], body)


def signboard(texture: Texture, width: float, height: float | None = None) -> Mesh:
    """It reads from both sides."""
    high = height or width / 4
    underside = polygon(rectangle(about(0, width), about(0, 0.08))[::-1], SLATE)
    return faced_block(width, 0.08, high, texture, SLATE, back=texture) + underside


def hung(texture: Texture, x: float, y: float, z: Span, width: float) -> Mesh:
    """A picture on a wall that runs along x at `y`, on the side away from y = 0."""
    half = math.copysign(width / 2, y)
    off_wall = y + math.copysign(0.02, y)
    return picture(upright(Vec(x + half, off_wall, z[0]), Vec(x - half, off_wall, z[0]), z[1] - z[0]),
                   textured(texture))


def pavement(x: Span, y: Span, height: float) -> Mesh:
    """With kerbstones all round."""
    outer, inner = rectangle(x, y), rectangle((x[0] + 0.2, x[1] - 0.2), (y[0] + 0.2, y[1] - 0.2), height)
    parts = [polygon(inner, PAVING)]
    for (start, end), (inner_start, inner_end) in zip(edges(outer), edges(inner)):
        face = upright(start, end, height)
        parts.append(_jointed(polygon(face, KERB) + polygon([face[3], face[2], inner_end, inner_start], KERB),
                              start, (end - start).unit()))
    return join(parts)


def _jointed(stones: Mesh, foot: Vec, along: Vec) -> Mesh:
    inwards = Z.cross(along)
    return stones.with_uvs(lambda point: (point.dot(along) / tiling.KERB.size[0],
                                          0.3 + (point - foot).dot(inwards + Z)))


def bus_shelter() -> Mesh:
    """A roof of 4 by 1.6 on two posts, which stand on y = 0."""
    posts = join(block(0.1, 0.14, 2.3, SLATE).moved(X * x) for x in (-2.05, 2.05))
    return (posts + box((-2.2, 2.2), (-0.15, 1.45), (2.3, 2.4), SLATE, top=STEEL)
            + signboard(BUS_STOP, 1.2).moved(Vec(0, 1.38, 2.4)))


def long_bench(length: float) -> Mesh:
    return furniture.bench().with_points(lambda point: Vec(point.x * length / 1.6, point.y, point.z))


def row_of(houses: Sequence[House]) -> Mesh:
    """Side by side from x = 0, with their fronts on y = 0, facing -y."""
    starts = [sum(house.width for house in houses[:index]) for index in range(len(houses))]
    return join(building(house).moved(X * start) for house, start in zip(houses, starts))
