"""Immutable meshes, and the models that files are made from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from .material import Colour, Material
from .vector import Vec, Z, across_and_up

UV = tuple[float, float]  # (0, 0) is a texture's bottom left corner and (1, 1) its top right


@dataclass(frozen=True)
class Face:
    """A polygon, counter-clockwise seen from outside."""

    points: tuple[Vec, ...]
    uvs: tuple[UV, ...]
    material: Material


Patch = tuple[Face, ...]  # faces shaded as one smooth surface; edges between patches are sharp


@dataclass(frozen=True)
class Mesh:
    patches: tuple[Patch, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.patches + other.patches)

    def faces(self) -> Iterator[Face]:
        return (face for patch in self.patches for face in patch)

    def points(self) -> Iterator[Vec]:
        return (point for face in self.faces() for point in face.points)

    def with_faces(self, change: Callable[[Face], Face]) -> Mesh:
        return Mesh(tuple(tuple(map(change, patch)) for patch in self.patches))

    def with_points(self, change: Callable[[Vec], Vec]) -> Mesh:
        """Textures move with the points. `change` must not be a reflection, which would turn the mesh inside out."""
        return self.with_faces(lambda face: Face(tuple(map(change, face.points)), face.uvs, face.material))

    def moved(self, offset: Vec) -> Mesh:
        return self.with_points(lambda point: point + offset)

    def turned(self, axis: Vec, angle: float) -> Mesh:
        return self.with_points(lambda point: point.turned(axis, angle))

    def placed(self, at: Vec, yaw: float = 0) -> Mesh:
        return self.with_points(lambda point: point.turned(Z, yaw) + at)

    def aimed(self, at: Vec, direction: Vec) -> Mesh:
        """Puts the origin at `at` and the z axis along `direction`, keeping the x axis level."""
        along = direction.unit()
        across, up = across_and_up(along)
        return self.with_points(lambda point: at + across * point.x + up * point.y + along * point.z)

    def mirrored(self) -> Mesh:
        """Reflected in the plane y = 0. Textures are flipped back, so that lettering still reads properly."""
        return self.with_faces(lambda face: Face(tuple(point.mirrored() for point in reversed(face.points)),
                                                 tuple((1 - u, v) for u, v in reversed(face.uvs)), face.material))

    def on_both_sides(self) -> Mesh:
        return self + self.mirrored()

    def with_uvs(self, project: Callable[[Vec], UV]) -> Mesh:
        return self.with_faces(lambda face: Face(face.points, tuple(map(project, face.points)), face.material))

    def without_underside(self) -> Mesh:
        """Drops the patches that lie in z = 0, for something that stands on a floor."""
        return Mesh(tuple(patch for patch in self.patches
                          if any(point.snapped().z != 0 for face in patch for point in face.points)))


def join(meshes: Iterable[Mesh]) -> Mesh:
    return Mesh(tuple(patch for mesh in meshes for patch in mesh.patches))


@dataclass(frozen=True)
class Light:
    """Shines equally in all directions."""

    name: str
    at: Vec
    colour: Colour


@dataclass(frozen=True)
class Model:
    objects: dict[str, Mesh]
    lights: tuple[Light, ...] = ()

    def materials(self) -> list[Material]:
        """Each once, in order of first use."""
        return list(dict.fromkeys(face.material for mesh in self.objects.values() for face in mesh.faces()))
