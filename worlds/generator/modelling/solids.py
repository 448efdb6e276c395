"""Closed shapes whose faces look outwards. All of them are lofts: skins stretched over a series of rings."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto

from .curves import circle, rectangle, rounded_rectangle
from .material import Material
from .mesh import Face, Mesh
from .polygons import area_vector, edges
from .surfaces import polygon, tiled_face
from .vector import Span, Vec, Z, across_and_up

Ring = Sequence[Vec]
Profile = Sequence[tuple[float, float]]  # radius and z


class Shading(Enum):
    FLAT = auto()    # every edge is sharp
    BANDED = auto()  # smooth around each ring, sharp from one band to the next, like a turned part
    SMOOTH = auto()


def skin(rings: Sequence[Ring], material_at: Callable[[int, int], Material], shading: Shading) -> Mesh:
    """The open sleeve over rings of equally many points, each counter-clockwise seen from the next.

    `material_at(band, side)` chooses for the face that starts at point `side` of ring `band`.
    Points may coincide, as at the tip of a cone.
    """
    bands: list[tuple[Face, ...]] = []
    for band, (lower, upper) in enumerate(zip(rings, rings[1:])):
        outlines = [list(dict.fromkeys((a, b, c, d))) for (a, b), (d, c) in zip(edges(lower), edges(upper))]
        bands.append(tuple(tiled_face(outline, material_at(band, side))
                           for side, outline in enumerate(outlines) if len(outline) >= 3))
    if shading is Shading.BANDED:
        return Mesh(tuple(bands))
    faces = tuple(face for band_faces in bands for face in band_faces)
    return Mesh((faces,) if shading is Shading.SMOOTH else tuple((face,) for face in faces))


def loft(rings: Sequence[Ring], material: Material, shading: Shading = Shading.FLAT,
         top: Material | None = None) -> Mesh:
    """A skin with both ends closed. `top` is for the last ring's cap."""
    mesh = skin(rings, lambda band, side: material, shading)
    for cap, cap_material in ((rings[0][::-1], material), (rings[-1], top or material)):
        if len(set(cap)) >= 3:
            mesh += polygon(cap, cap_material)
    return mesh


def prism(outline: Ring, offset: Vec, material: Material, top: Material | None = None) -> Mesh:
    """Sweeps an outline, which may wind either way, along `offset`."""
    base = outline if area_vector(outline).dot(offset) > 0 else outline[::-1]
    return loft([base, [point + offset for point in base]], material, top=top)


def box(x: Span, y: Span, z: Span, material: Material, top: Material | None = None) -> Mesh:
    return prism(rectangle(x, y, z[0]), Z * (z[1] - z[0]), material, top)


def soft_box(x: Span, y: Span, z: Span, bevel: float, material: Material) -> Mesh:
    """A box with its edges bevelled and shaded smoothly, like a cushion or a casting."""
    inner_x, inner_y = (x[0] + bevel, x[1] - bevel), (y[0] + bevel, y[1] - bevel)

    def waist(height: float) -> list[Vec]:
        return rounded_rectangle(x, y, height, bevel, steps=1)

    def end(height: float) -> list[Vec]:
        """Each corner twice, to meet both ends of a chamfer."""
        return [corner for corner in rectangle(inner_x, inner_y, height) for _ in range(2)]

    sleeve = skin([end(z[0]), waist(z[0] + bevel), waist(z[1] - bevel), end(z[1])],
                  lambda band, side: material, Shading.SMOOTH)
    caps = (tiled_face(rectangle(inner_x, inner_y, z[0])[::-1], material),
            tiled_face(rectangle(inner_x, inner_y, z[1]), material))
    return Mesh(((*sleeve.faces(), *caps),))


def lathe(profile: Profile, material: Material, sides: int = 12, shading: Shading = Shading.BANDED,
          top: Material | None = None) -> Mesh:
    """Spins a profile, listed from the bottom up the outside, about the z axis."""
    return loft([circle(radius, sides, z) for radius, z in profile], material, shading, top)


def tube(path: Sequence[Vec], radius: float, material: Material, sides: int = 8) -> Mesh:
    """A round bar along a path. Give sharp corners a curve first, with `curves.bent`."""
    headings = [(end - start).unit() for start, end in zip(path, path[1:])]
    tangents = [(before + after).unit() for before, after in zip([headings[0], *headings], [*headings, headings[-1]])]
    spoke = across_and_up(tangents[0])[0]
    rings = []
    for point, tangent in zip(path, tangents):
        spoke = (spoke - tangent * spoke.dot(tangent)).unit()  # carried from ring to ring, so the bar never twists
        rings.append([point + spoke.turned(tangent, math.tau * side / sides) * radius for side in range(sides)])
    return loft(rings, material, Shading.SMOOTH)


def torus(radius: float, thickness: float, material: Material, segments: int = 16, sides: int = 6) -> Mesh:
    """About the z axis. `radius` reaches the middle of the bar, and `thickness` is the bar's diameter."""
    rings = [circle(radius + point.x, segments, point.y) for point in circle(thickness / 2, sides)]
    return skin([*rings, rings[0]], lambda band, side: material, Shading.SMOOTH)
