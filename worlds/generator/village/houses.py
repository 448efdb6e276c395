"""Cottages, and rows of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, join
from ..modelling.polygons import edges
from ..modelling.solids import box, prism
from ..modelling.surfaces import floor, picture, polygon, upright
from ..modelling.vector import Span, Vec, X, Y, Z
from ..street.buildings import CHIMNEY, roof_section
from ..street.street import SCHEMES
from ..textures import facades
from ..textures.facades import STOREY, Scheme
from .facings import windows
from .greenery import hedge
from .parts import Part
from .plan import FLOOR_Z, Frontage, about
from .walls import PLASTER, Room, walls

WALL = 0.2
DEPTH = 5.4
TERRACED_WIDTH = 4.6
DETACHED_WIDTH = 5.6
DOOR_WIDTH = 1.4
DOOR_HEIGHT = FLOOR_Z + 2.2
PITCH = 0.85  # rise over run: 40 degrees
EAVES = 0.3

BOARDS = Material("boards", 0xC99B66)
GRAVEL = Material("gravel", 0xCDBB98)
ROOFS = (Material("red_roof", 0xB9503A), Material("orange_roof", 0xD27B48), Material("brown_roof", 0x8C5643),
         Material("slate_roof", 0x5D6878), Material("thatch", 0xBE9C5E), Material("clay_roof", 0xC4654A))


@dataclass(frozen=True)
class Cottage:
    scheme: Scheme
    roof: Material
    storeys: int
    detached: bool  # turns its gable to the street
    door_side: int  # -1 for the left, 1 for the right
    setback: float

    @property
    def width(self) -> float:
        return DETACHED_WIDTH if self.detached else TERRACED_WIDTH


def row(frontage: Frontage, span: Span, terraces: Sequence[int], random: Random) -> Iterator[Part]:
    """Terraces of the given numbers of houses, spread over `span` with hedges between them."""
    groups = [_terrace(count, random) for count in terraces]
    spare = span[1] - span[0] - sum(cottage.width for group in groups for cottage in group)
    gap = spare / max(1, len(groups) - 1)
    reached = span[0]
    for index, group in enumerate(groups):
        if index:
            yield "hedges", frontage.put(hedge(about(0, gap), (2.6, 3.2)), reached + gap / 2)
            reached += gap
        for cottage in group:
            for kind, mesh in _parts(cottage):
                yield kind, frontage.put(mesh, reached + cottage.width / 2, cottage.setback)
            reached += cottage.width


def _terrace(count: int, random: Random) -> list[Cottage]:
    storeys, setback = random.choice((1, 1, 2)), random.choice((1.0, 1.5, 2.0))
    return [Cottage(scheme, roof, storeys, count == 1, random.choice((-1, 1)), setback)
            for scheme, roof in zip(random.sample(SCHEMES, count), random.sample(ROOFS, count))]


def _parts(cottage: Cottage) -> Iterator[Part]:
    door = about(cottage.door_side * (cottage.width / 2 - 1.25), DOOR_WIDTH)
    room = Room(cottage.width - 2 * WALL, DEPTH - 2 * WALL, WALL, [door], DOOR_HEIGHT)
    facing, blank = windows(cottage.scheme), textured(facades.blank_wall(cottage.scheme))
    yield "@house", polygon(room.inside(FLOOR_Z), BOARDS)
    yield "paths", floor(door, (-cottage.setback, WALL), FLOOR_Z, GRAVEL)
    yield "houses", walls(room, facing, facing, blank) + polygon(room.inside(STOREY)[::-1], PLASTER)
    if cottage.storeys == 2:
        yield "houses", join(picture(upright(*side, STOREY), textured(facades.upper_window(cottage.scheme)), 2)
                             for side in edges(room.outside(STOREY)))
    yield "roofs", _roof(cottage, room.outside(cottage.storeys * STOREY), blank)


def _roof(cottage: Cottage, corners: Sequence[Vec], gable: Material) -> Mesh:
    front_left, front_right, _, back_left = corners
    if cottage.detached:
        left, right, along, verge = front_left, front_right, Y * DEPTH, Y * EAVES
    else:
        left, right, along, verge = back_left, front_left, X * cottage.width, X * 0
    ridge = left.towards(right, 0.5) + Z * (PITCH * (right - left).length() / 2)
    slopes = prism(roof_section(left, ridge, right, (EAVES, EAVES)), along + verge * 2, cottage.roof).moved(-verge)
    chimney = box(about(0, 0.6), about(0, 0.6), (0, 1.1), CHIMNEY).without_underside()
    return join([slopes, polygon([left, right, ridge], gable),
                 polygon([right + along, left + along, ridge + along], gable),
                 chimney.moved(ridge + along * 0.75 - Z * 0.3)])
