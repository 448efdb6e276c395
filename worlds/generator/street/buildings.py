"""Houses and shops. Each stands on z = 0 with its front on y = 0, facing -y, and reaches from x = 0 to its width."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..modelling.curves import rectangle
from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, join
from ..modelling.polygons import edges
from ..modelling.solids import box, loft, prism
from ..modelling.surfaces import picture, polygon, round_picture, upright
from ..modelling.vector import Span, Vec, X, Y, Z
from ..textures import facades, tiling
from ..textures.facades import BAY, STOREY, Scheme, Shop

DEPTH = 8.0
EAVES = 0.4  # how far a roof oversails the front wall
ROOF_THICKNESS = 0.14

STONE = Material("stone", facades.TRIM)
CHIMNEY = Material("chimney", 0xA8624A)
COPPER = Material("copper", 0x63A894)
ROOFS = (Material("terracotta", 0xD0714B, tiling.ROOF_TILES),
         Material("slate", 0x6B7688, tiling.ROOF_TILES),
         Material("brown_tiles", 0x9C5B48, tiling.ROOF_TILES))


@dataclass(frozen=True)
class House:
    width: float
    storeys: int
    scheme: Scheme
    roof: Material
    gabled: bool = False  # turns a gable, rather than its eaves, to the street
    shop: Shop | None = None
    garage: bool = False
    detached: bool = False  # its sides are in view, so they have windows too

    @property
    def bays(self) -> int:
        return max(2, round(self.width / BAY))

    @property
    def height(self) -> float:
        return self.storeys * STOREY


def building(house: House) -> Mesh:
    roof = _gabled_roof(house) if house.gabled else _eaved_roof(house)
    # Mouldings stop short of the party walls, or they would overlap where two terraces meet at a corner.
    string_course = box((0.08, house.width - 0.08), (-0.07, 0), (STOREY, STOREY + 0.14), STONE)
    return join([*_ground_floor(house), *_other_walls(house), *roof, string_course])


def clock_tower(scheme: Scheme, width: float) -> Mesh:
    """Square in plan, with the same frame as a house."""
    height, plan = 5 * STOREY, rectangle((0, width), (0, width))
    parts = [picture(upright(plan[0], plan[1], STOREY), textured(facades.front_door(scheme)))]
    for side, (left, right) in enumerate(edges(plan)):
        outwards = (right - left).unit().cross(Z)
        lift = Z * STOREY
        wall = textured(facades.blank_wall(scheme))
        parts += [picture(upright(left + lift, right + lift, 3 * STOREY), textured(facades.upper_window(scheme)), 1, 3),
                  polygon(upright(left + lift * 4, right + lift * 4, STOREY), wall),
                  round_picture(1.2, textured(facades.CLOCK), 16).aimed(
                      left.towards(right, 0.5) + lift * 4.5 + outwards * 0.1, outwards)]
        if side > 0:
            parts.append(polygon(upright(left, right, STOREY), wall))
    ledge = (-0.3, width + 0.3)
    spire = loft([[corner + Z * (height + 0.3) for corner in plan],
                  [Vec(width / 2, width / 2, height + 6)] * 4], COPPER)
    return join([*parts, box(ledge, ledge, (height, height + 0.3), STONE), spire])


def _ground_floor(house: House) -> Iterator[Mesh]:
    bay = house.width / house.bays

    def panel(first: int, count: int) -> list[Vec]:
        return upright(X * (first * bay), X * ((first + count) * bay), STOREY)

    if house.garage:
        yield picture(panel(0, house.bays), textured(facades.garage_door(house.scheme)))
        return
    first_domestic_bay = 0
    if house.shop:
        first_domestic_bay = 2
        yield picture(panel(0, 2), textured(facades.shop_front(house.shop)))
        yield _awning(house.shop, (0.15, 2 * bay - 0.15))
    for index in range(first_domestic_bay, house.bays):
        is_door = index == max(first_domestic_bay, (house.bays - 1) // 2)
        texture = facades.front_door(house.scheme) if is_door else facades.ground_window(house.scheme)
        yield picture(panel(index, 1), textured(texture))


def _awning(shop: Shop, x: Span) -> Mesh:
    section = [Vec(x[0], y, z) for y, z in ((0, 2.42), (-1.0, 2.12), (-1.0, 1.98), (-0.97, 1.98), (0, 2.3))]
    return prism(section, X * (x[1] - x[0]), textured(facades.awning_cloth(shop)))


def _other_walls(house: House) -> Iterator[Mesh]:
    windows, blank = textured(facades.upper_window(house.scheme)), textured(facades.blank_wall(house.scheme))
    front, right, back, left = edges(rectangle((0, house.width), (0, DEPTH)))
    upstairs = upright(front[0] + Z * STOREY, front[1] + Z * STOREY, house.height - STOREY)
    yield picture(upstairs, windows, house.bays, house.storeys - 1)
    yield picture(upright(*back, house.height), windows, house.bays, house.storeys)
    for side in (left, right):
        yield picture(upright(*side, house.height), windows if house.detached else blank, 3, house.storeys)


def roof_section(left: Vec, ridge: Vec, right: Vec, oversail: tuple[float, float] = (0, 0)) -> list[Vec]:
    """A chevron resting on a gable's three corners, and continuing beyond the left and right ones by `oversail`."""
    low_left, low_right = (end + (end - ridge).unit() * beyond for end, beyond in zip((left, right), oversail))
    return [low_left, ridge, low_right, *(point + Z * ROOF_THICKNESS for point in (low_right, ridge, low_left))]


def _eaved_roof(house: House) -> Iterator[Mesh]:
    front, ridge, back = Vec(0, 0, house.height), Vec(0, DEPTH / 2, house.height + 2.6), Vec(0, DEPTH, house.height)
    wall, along = textured(facades.blank_wall(house.scheme)), X * house.width
    yield prism(roof_section(front, ridge, back, (EAVES, 0)), along, house.roof)
    yield polygon([back, front, ridge], wall)
    yield polygon([front + along, back + along, ridge + along], wall)
    yield box((EAVES, house.width - EAVES), (-0.2, 0), (house.height - 0.32, house.height - 0.12), STONE)  # cornice
    yield _chimney(Vec(0.9, DEPTH / 2, ridge.z))
    if house.storeys == 2:
        for index in range(0, house.bays, 2):
            yield _dormer(house).moved(Vec((index + 0.5) * house.width / house.bays, 0.9, house.height + 0.6))


def _dormer(house: House) -> Mesh:
    """Centred on x = 0, with its front on y = 0."""
    left, ridge, right = Vec(-0.6, 0, 1.15), Vec(0, 0, 1.55), Vec(0.6, 0, 1.15)
    cheeks = prism([Vec(-0.6, 0, 0), Vec(0.6, 0, 0), right, ridge, left], Y * 2.4, STONE)
    roof = prism(roof_section(left, ridge, right, (0.15, 0.15)), Y * 2.7, house.roof).moved(Y * -0.15)
    window = picture(upright(Vec(-0.45, -0.04, 0.2), Vec(0.45, -0.04, 0.2), 0.9),
                     textured(facades.upper_window(house.scheme)))
    # Shows only the glazed part of the bay's picture.
    return cheeks + roof + window.with_uvs(lambda point: (0.5 + point.x * 0.45, 0.42 + (point.z - 0.2) * 0.44))


def _gabled_roof(house: House) -> Iterator[Mesh]:
    left, right = Vec(0, 0, house.height), Vec(house.width, 0, house.height)
    ridge = left.towards(right, 0.5) + Z * (0.4 * house.width)
    wall, along = textured(facades.blank_wall(house.scheme)), Y * DEPTH
    yield prism(roof_section(left, ridge, right), Y * -(DEPTH + EAVES), house.roof, top=STONE).moved(along)
    yield polygon([left, right, ridge], wall)
    yield polygon([right + along, left + along, ridge + along], wall)
    attic = Vec(ridge.x, -0.05, house.height + 0.9)
    yield round_picture(0.45, textured(facades.ROUND_WINDOW), 12).aimed(attic, -Y)
    yield _chimney(Vec(ridge.x, DEPTH - 2, ridge.z))


def _chimney(on_ridge: Vec) -> Mesh:
    stack = box((-0.35, 0.35), (-0.35, 0.35), (-0.4, 0.9), CHIMNEY)
    return (stack + box((-0.42, 0.42), (-0.42, 0.42), (0.9, 1.02), STONE)).moved(on_ridge)
