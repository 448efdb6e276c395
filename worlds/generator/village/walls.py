"""One storey of four walls round a floor. It is centred on x = 0, with its front on y = 0, facing -y."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..modelling.curves import rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, join
from ..modelling.polygons import edges
from ..modelling.surfaces import polygon, upright
from ..modelling.vector import Span, Vec, Z
from ..street.buildings import STONE
from ..textures.facades import STOREY
from .facings import Facing
from .plan import about

PLASTER = Material("plaster", 0xEFE7D8)


@dataclass(frozen=True)
class Room:
    width: float  # inside the walls, like the depth
    depth: float
    thickness: float
    doors: Sequence[Span]  # in the front wall, from left to right
    door_height: float
    back_doors: Sequence[Span] = ()

    def outside(self, z: float = 0) -> list[Vec]:
        return rectangle(about(0, self.width + 2 * self.thickness), (0, self.depth + 2 * self.thickness), z)

    def inside(self, z: float = 0) -> list[Vec]:
        return rectangle(about(0, self.width), (self.thickness, self.thickness + self.depth), z)


def walls(room: Room, front: Facing, others: Facing, lintel: Material) -> Mesh:
    """Open at the top: cover them with a roof or with `coping`."""
    back_doors = [(high, low) for low, high in reversed(room.back_doors)]
    sides = zip(edges(room.outside()), edges(room.inside()), (room.doors, (), back_doors, ()),
                (front, others, others, others))
    return join(mesh for outer, inner, doors, facing in sides
                for mesh in _wall(outer, inner, doors, room.door_height, facing, lintel))


def coping(room: Room, material: Material) -> Mesh:
    return join(polygon([left, right, inner_right, inner_left], material) for (left, right), (inner_left, inner_right)
                in zip(edges(room.outside(STOREY)), edges(room.inside(STOREY))))


def _wall(outer: tuple[Vec, Vec], inner: tuple[Vec, Vec], doors: Sequence[Span], door_height: float,
          facing: Facing, lintel: Material) -> Iterator[Mesh]:
    def stations(ends: tuple[Vec, Vec]) -> list[Vec]:
        return [ends[0], *(Vec(x, ends[0].y, 0) for door in doors for x in door), ends[1]]

    outside, inside, head = stations(outer), stations(inner), Z * door_height
    for index, (left, right, inner_left, inner_right) in enumerate(zip(outside, outside[1:], inside, inside[1:])):
        if index % 2 == 0:
            yield facing(left, right)
            yield polygon(upright(inner_right, inner_left, STOREY), PLASTER)
        else:
            yield polygon(upright(left + head, right + head, STOREY - door_height), lintel)
            yield polygon(upright(inner_right + head, inner_left + head, STOREY - door_height), PLASTER)
            yield polygon(upright(left, inner_left, door_height), STONE)
            yield polygon(upright(inner_right, right, door_height), STONE)
            yield polygon([corner + head for corner in (left, inner_left, inner_right, right)], STONE)
