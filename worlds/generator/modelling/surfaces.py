"""Flat, one-sided surfaces."""

from collections.abc import Sequence

import numpy as np

from .curves import circle, rectangle
from .material import Material
from .mesh import Face, Mesh, join
from .polygons import area_vector, edges
from .vector import Span, Vec, Z, across_and_up


def tiled_face(points: Sequence[Vec], material: Material) -> Face:
    """A face whose texture repeats upright at its own scale, and lines up with that of coplanar neighbours."""
    if material.texture is None:
        return Face(tuple(points), ((0, 0),) * len(points), material)
    across, up = across_and_up(area_vector(points).unit())
    width, height = material.texture.size
    uvs = tuple((point.dot(across) / width, point.dot(up) / height) for point in points)
    return Face(tuple(points), uvs, material)


def flat(face: Face) -> Mesh:
    return Mesh(((face,),))


def polygon(points: Sequence[Vec], material: Material) -> Mesh:
    return flat(tiled_face(points, material))


def floor(x: Span, y: Span, z: float, material: Material) -> Mesh:
    return polygon(rectangle(x, y, z), material)


def upright(left: Vec, right: Vec, height: float) -> list[Vec]:
    """A vertical rectangle, given its bottom corners as seen from in front."""
    return [left, right, right + Z * height, left + Z * height]


def picture(corners: Sequence[Vec], material: Material, columns: float = 1, rows: float = 1) -> Mesh:
    """A quadrilateral, from the bottom left corner, with its texture stretched over it `columns` by `rows` times."""
    return flat(Face(tuple(corners), ((0, 0), (columns, 0), (columns, rows), (0, rows)), material))


def round_picture(radius: float, material: Material, sides: int) -> Mesh:
    """A disc about the origin, facing +z, that shows the middle of its texture."""
    disc = polygon(circle(radius, sides), material)
    return disc.with_uvs(lambda point: (0.5 + point.x / (2 * radius), 0.5 + point.y / (2 * radius)))


def framed(outline: Sequence[Vec], margin: float, frame: Material, pane: Material) -> Mesh:
    """A convex polygon with a pane cut into it, about `margin` from its edges."""
    inner = [corner + ((before - corner).unit() + (after - corner).unit()) * margin
             for before, (corner, after) in zip([outline[-1], *outline], edges(outline))]
    border = (tiled_face([start, end, inner_end, inner_start], frame)
              for (start, end), (inner_start, inner_end) in zip(edges(outline), edges(inner)))
    return Mesh(((*border, tiled_face(inner, pane)),))


def stitched(pieces: Sequence[Mesh]) -> Mesh:
    """Joins meshes, splitting each edge wherever another face has a corner on it.

    Left alone, such T-junctions open into hairline cracks that pixels and rays slip through.
    """
    mesh = join(pieces).with_points(Vec.snapped)
    corners = list(dict.fromkeys(mesh.points()))
    positions = np.array([tuple(corner) for corner in corners], dtype=np.float64)

    def corners_within(start: Vec, end: Vec) -> list[tuple[float, Vec]]:
        """Each with its fraction of the way along, in order."""
        edge, offsets = np.array(tuple(end - start)), positions - tuple(start)
        fractions = offsets @ edge / (edge @ edge)
        misses = np.abs(offsets - np.outer(fractions, edge)).max(axis=1)
        hits = np.flatnonzero((misses < 1e-6) & (fractions > 1e-9) & (fractions < 1 - 1e-9))
        return sorted(((float(fractions[hit]), corners[hit]) for hit in hits), key=lambda found: found[0])

    def split(face: Face) -> Face:
        points, uvs = [], []
        for index, (start, end) in enumerate(edges(face.points)):
            (u, v), (end_u, end_v) = face.uvs[index], face.uvs[(index + 1) % len(face.uvs)]
            for fraction, point in [(0.0, start), *corners_within(start, end)]:
                points.append(point)
                uvs.append((u + (end_u - u) * fraction, v + (end_v - v) * fraction))
        return Face(tuple(points), tuple(uvs), face.material)

    return mesh.with_faces(split)
