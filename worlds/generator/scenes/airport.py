"""The looks of the objects of worlds/airport.yaml."""

import math

from ..modelling.curves import circle
from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft, prism, soft_box
from ..modelling.surfaces import floor, picture, upright
from ..modelling.vector import Vec, X, Y, Z
from ..office import furniture
from ..street.ground import ASPHALT, PAVING
from ..street.street import SHOPS
from ..textures import facades, interior, signs, tiling
from ..textures.facades import Shop
from ..village.plan import about
from .fittings import SLATE, STEEL, block, centred, faced_block, over_ground, signboard

HALL_CENTRE = Vec(24, 12, 0)
WALL_HEIGHT = 2.6
BLUE, YELLOW = 0x27577F, 0xD99A1C

TILES = Material("warm_tiles", 0xE2DACB, tiling.FLOOR_TILES)
PARQUET = textured(tiling.PARQUET)
CARPET = Material("blue_carpet", 0x6F8FB5, tiling.CARPET)
DARK_TILES = Material("dark_tiles", 0x9AA5B3, tiling.FLOOR_TILES)
CONCRETE = Material("concrete", 0xC9C9C4, tiling.CARPET)
FROSTED = Material("frosted_glass", 0xB5D8EA, gloss=0.6)
SEAT = Material("seat", 0x2F6FB0, gloss=0.2)
AIRCRAFT = Material("aircraft", 0xF4F5F7, gloss=0.5)
LIVERY = Material("livery", 0xD2452F, gloss=0.5)


def airport() -> Model:
    shops = {shop.sign.lower(): _shop_front(shop) for shop in (SHOPS[1], SHOPS[2], SHOPS[3])}
    return Model({
        "floor": over_ground((_floor() + _outside()).moved(-HALL_CENTRE)),
        "long_wall": _glass_wall(48.4),
        "east_wall": _glass_wall(24).turned(Z, math.pi / 2),
        "west_wall": _glass_wall(10.5).turned(Z, math.pi / 2),
        **shops,
        "shelf": centred(faced_block(6, 0.5, 1.6, interior.BOOK_SHELVES, furniture.OAK, 6).turned(Z, math.pi), 1.6),
        "pillar": centred(_pillar(), 3),
        "bench": centred(_bench(), 0.5),
        "check_in": centred(_check_in().turned(Z, -math.pi / 2), 1.1),
        "planter": centred(_planter(), 0.6),
        "long_rail": centred(_screen(17), 1.3),
        "short_rail": centred(_screen(5.2), 1.3),
        "scanner": centred(_scanner(), 1.2),
    })


def _floor() -> Mesh:
    """Carpet under the seats, wood in the shops, and a dark aisle from the door."""
    return join(floor(x, y, 0, material) for x, y, material in (
        ((0, 4), (0, 4.5), TILES), ((4, 28), (0, 4.5), CARPET), ((28, 39), (0, 4.5), TILES),
        ((0, 39), (4.5, 10.2), TILES), ((0, 39), (10.2, 13.8), DARK_TILES), ((0, 39), (13.8, 19.1), TILES),
        ((0, 6), (19.1, 24), TILES), ((6, 30), (19.1, 24), PARQUET), ((30, 39), (19.1, 24), TILES),
        ((39, 48), (0, 24), CARPET)))


def _outside() -> Mesh:
    grounds = join(floor(x, y, 0, material) for x, y, material in (
        ((-8, 0), (-30, 54), PAVING), ((-16, -8), (-30, 54), ASPHALT), ((48, 110), (-30, 80), CONCRETE),
        ((0, 48), (24, 80), CONCRETE), ((0, 48), (-3, 0), PAVING)))
    entrance = signboard(signs.sign("AIRPORT", BLUE), 4).placed(Vec(-0.1, 12, WALL_HEIGHT + 0.4), math.pi / 2)
    lintel = box((-0.2, 0), (10.5, 13.5), (2.4, WALL_HEIGHT + 0.4), SLATE)
    gates = join(signboard(signs.sign(f"GATE {number}", YELLOW), 3).placed(Vec(48.1, y, WALL_HEIGHT), math.pi / 2)
                 for number, y in ((1, 6), (2, 18)))
    aircraft = join(_aircraft().placed(at, yaw) for at, yaw in ((Vec(68, 16, 0), math.pi), (Vec(34, 43, 0), -2.2)))
    return join([grounds, entrance, lintel, gates, aircraft])


def _aircraft() -> Mesh:
    """28 m long, with its nose towards +x."""
    sections = ((-14, 0.2, 4.2), (-8, 1.55, 3.3), (-5, 1.7, 3.2), (9.5, 1.7, 3.2), (11.8, 1.35, 3), (13.4, 0.65, 2.7),
                (14, 0, 2.6))  # x, radius and height
    body = loft([[Vec(x, point.x, z + point.y) for point in circle(radius, 12)] for x, radius, z in sections],
                AIRCRAFT, Shading.SMOOTH)
    wing = prism([Vec(3.5, 1, 2.3), Vec(-3, 14, 3.1), Vec(-4.4, 14, 3.1), Vec(-2, 1, 2.3)], Z * 0.22, AIRCRAFT)
    tailplane = prism([Vec(-10.5, 0.3, 4), Vec(-13.2, 5, 4.3), Vec(-14.2, 5, 4.3), Vec(-13.2, 0.3, 4)], Z * 0.15,
                      AIRCRAFT)
    engine = lathe([(0.5, 0), (0.85, 1.4), (0.8, 3)], LIVERY, 10, top=SLATE).aimed(Vec(0.8, 5, 1.6), X)
    windows = join(picture(upright(Vec(x + 0.35, 1.63, 3.55), Vec(x, 1.63, 3.55), 0.35), SLATE) for x in range(-5, 10))
    wheels = box((-1.2, -0.2), (2.2, 2.9), (0, 2.4), SLATE)
    fin = prism([Vec(-8.5, -0.1, 4.5), Vec(-13, -0.1, 9.5), Vec(-14.6, -0.1, 9.5), Vec(-13.3, -0.1, 4.2)], Y * 0.2,
                LIVERY)
    cockpit = soft_box((11.2, 12.55), (-0.85, 0.85), (3.3, 4.15), 0.2, SLATE)
    return join([body, (wing + tailplane + engine + windows + wheels).on_both_sides(), fin, cockpit,
                 box((10, 10.6), (-0.2, 0.2), (0, 1.7), SLATE)])


def _glass_wall(length: float) -> Mesh:
    return centred(faced_block(length, 0.2, WALL_HEIGHT, signs.GLAZING, STEEL, round(length / 2), signs.GLAZING),
                   WALL_HEIGHT)


def _shop_front(shop: Shop) -> Mesh:
    """Its window faces -y, and its sign also spans the doorway beside it."""
    paint = Material(f"{shop.sign.lower()}_paint", shop.colour)
    window = picture(upright(Vec(-2.25, -0.11, 0), Vec(2.25, -0.11, 0), 2.2), textured(facades.shop_front(shop)),
                     0.735, 0.79)
    fascia = box((-2.45, 5.55), (-0.15, 0.1), (2.2, 3), paint)
    name = signboard(signs.sign(shop.sign, shop.colour), 3).moved(Vec(1.55, -0.14, 2.22))
    return centred(block(4.5, 0.2, 2.2, paint) + window + fascia + name, 2.2)


def _pillar() -> Mesh:
    column = lathe([(0.35, 0), (0.35, 0.3)], SLATE, 16) + lathe([(0.34, 0.3), (0.34, 3)], furniture.WHITE, 16)
    return column + join(signboard(signs.DEPARTURES, 1.6, 0.8).placed(Vec(x, 0, 2.15), math.pi / 2)
                         for x in (-0.37, 0.37))


def _bench() -> Mesh:
    """Five seats on a plinth."""
    seats = (soft_box(about(x, 0.54), (-0.2, 0.3), (0.36, 0.45), 0.03, SEAT)
             + soft_box(about(x, 0.54), (-0.3, -0.19), (0.4, 0.92), 0.03, SEAT) for x in (-1.2, -0.6, 0, 0.6, 1.2))
    return block(3, 0.54, 0.37, STEEL) + join(seats)


def _check_in() -> Mesh:
    screen = faced_block(0.5, 0.04, 0.32, interior.SCREEN, SLATE).placed(Vec(0.5, 0, 1.1), math.pi)
    posts = join(block(0.06, 0.06, 1.2, STEEL).moved(Vec(x, -0.3, 1.1)) for x in (-0.9, 0.9))
    return join([block(2, 0.8, 1.1, Material("desk", BLUE), furniture.WHITE), screen, posts,
                 signboard(signs.sign("CHECK IN", YELLOW), 2).moved(Vec(0, -0.3, 2.3))])


def _planter() -> Mesh:
    tub = lathe([(0.45, 0), (0.45, 0.6)], furniture.WHITE, 12, top=furniture.SOIL)
    return tub + furniture.plant().with_points(lambda point: point * 1.3 + Z * 0.02)


def _screen(length: float) -> Mesh:
    """Frosted panes between posts, along y."""
    panes = round(length / 1.7)
    posts = join(block(0.15, 0.08, 1.3, STEEL).moved(Y * ((length - 0.08) * (index / panes - 0.5)))
                 for index in range(panes + 1))
    return posts + block(0.05, length - 0.1, 1.22, FROSTED, STEEL)


def _scanner() -> Mesh:
    """A belt through an X-ray machine, and an arch over the gap in the screens beside it."""
    machine = block(2, 0.8, 0.75, STEEL, SLATE) + soft_box((-0.45, 0.45), (-0.42, 0.42), (0.7, 1.4), 0.06,
                                                           furniture.WHITE)
    bag = soft_box((-0.95, -0.55), (-0.2, 0.2), (0.75, 0.95), 0.04, LIVERY)
    posts = join(block(0.4, 0.12, 2.3, furniture.WHITE).moved(Vec(1, y, 0)) for y in (-2.37, -0.43))
    lintel = box((0.8, 1.2), (-2.43, -0.37), (2.3, 2.5), furniture.WHITE)
    name = signboard(signs.sign("SECURITY", BLUE), 2.4).placed(Vec(1, -1.4, 2.5), math.pi / 2)
    return join([machine, bag, posts, lintel, name])
