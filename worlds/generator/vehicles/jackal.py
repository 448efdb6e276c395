"""A skid-steer field robot without its wheels. The origin is on the ground, midway between all four."""

from collections.abc import Iterator

from ..modelling.curves import bent, rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft, prism, soft_box, tube
from ..modelling.vector import Vec, X, Y, Z

PAINT = Material("paint", 0xF5BE0B, gloss=0.5)
CHASSIS = Material("chassis", 0x2B2D32, gloss=0.25)
PLATE = Material("plate", 0x4A4E56, gloss=0.35)
BLACK = Material("black", 0x17181B, gloss=0.2)
STEEL = Material("steel", 0xBFC4CB, gloss=0.6)
WHITE = Material("white", 0xF4F4EE, gloss=0.6)
RED = Material("red", 0xD8232A, gloss=0.5)
GREEN = Material("green", 0x48E06A)
WINDOW = Material("window", 0x101218, gloss=0.8)

HALF_LENGTH, HALF_WIDTH = 0.21, 0.155
BELLY, SHOULDER, LID, DECK_TOP = 0.0635, 0.2, 0.2415, 0.2475
AXLE_X, AXLE_HEIGHT = 0.131, 0.098
LAMP_HEIGHT = 0.175
SCANNER = Vec(0.055, 0, 0.295)  # the middle of the laser's window
GPS = Vec(-0.18, 0.126, DECK_TOP)


def jackal() -> Model:
    return Model({"body": join(_body()), "fenders": join(_fender()).on_both_sides(),
                  "lamps": join(_lamps()).on_both_sides(), "deck": join(_deck()), "laser": join(_laser()),
                  "gps": _gps()})


def _plan(x_inset: float, y_inset: float, z: float, corner: float = 0.02) -> list[Vec]:
    """The chassis's outline, drawn in from its ends and sides."""
    x, y = HALF_LENGTH - x_inset, HALF_WIDTH - y_inset
    return rounded_rectangle((-x, x), (-y, y), z, corner, steps=3)


def _body() -> Iterator[Mesh]:
    # Both ends slope up from the belly, to climb over obstacles.
    yield loft([_plan(0.05, 0, BELLY), _plan(0, 0, 0.12), _plan(0, 0, SHOULDER)], CHASSIS)
    yield loft([_plan(0, 0, SHOULDER), _plan(0, 0, 0.216), _plan(0.02, 0.006, 0.236)], PAINT)
    yield prism(_plan(0.03, 0.016, 0.236), Z * (LID - 0.236), BLACK)
    for end in (1, -1):
        bearing = lathe([(0.03, 0), (0.026, 0.008), (0.011, 0.008), (0.011, 0.024)], PLATE)
        yield bearing.aimed(Vec(end * AXLE_X, HALF_WIDTH, AXLE_HEIGHT), Y).on_both_sides()
        bumper = [Vec(end * x, y, 0.135) for x, y in ((0.205, -0.115), (0.222, -0.1), (0.222, 0.1), (0.205, 0.115))]
        yield tube(bent(bumper, 0.01, steps=2), 0.006, STEEL)
    for z in (-0.012, 0, 0.012):  # the grille
        yield box((HALF_LENGTH, HALF_LENGTH + 0.002), (-0.055, 0.055),
                  (LAMP_HEIGHT + z - 0.003, LAMP_HEIGHT + z + 0.003), PLATE)


def _fender() -> Iterator[Mesh]:
    """One pressing that arches over both left wheels and dips between them."""
    front_half = [Vec(x, 0, z) for x, z in ((0.227, 0.168), (0.188, 0.222), (0.078, 0.222), (0.032, 0.178))]
    crest = bent([*front_half, *(Vec(-point.x, 0, point.z) for point in reversed(front_half))], 0.02)
    # Offsets across and down from the crest. The outer edge is rolled over.
    section = ((HALF_WIDTH - 0.01, 0), (0.195, 0), (0.204, 0.006), (0.204, 0.016), (0.2, 0.016), (0.195, 0.008),
               (HALF_WIDTH - 0.01, 0.008))
    rails = [[point + Y * y - Z * drop for y, drop in section] for point in crest]
    yield loft(rails, PAINT)
    yield box((-0.018, 0.018), (HALF_WIDTH + 0.008, 0.19), (0.178, 0.18), BLACK)  # a grip pad


def _lamps() -> Iterator[Mesh]:
    headlamp = lathe([(0.018, 0), (0.015, 0.006)], STEEL, top=WHITE)
    yield headlamp.aimed(Vec(HALF_LENGTH, 0.1, LAMP_HEIGHT), X)
    yield soft_box((-HALF_LENGTH - 0.005, -HALF_LENGTH + 0.005), (0.075, 0.125),
                   (LAMP_HEIGHT - 0.009, LAMP_HEIGHT + 0.009), 0.003, RED)


def _deck() -> Iterator[Mesh]:
    """The top plate, with the GPS's bracket and a row of switches at the back."""
    yield prism(_plan(0.028, 0.014, LID), Z * (DECK_TOP - LID), PLATE)
    yield lathe([(0.012, -0.03), (0.024, -0.008), (0.024, -0.0005)], BLACK, sides=16).moved(GPS)
    screw = lathe([(0.005, 0), (0.004, 0.0015)], STEEL, sides=6)
    for x in (-0.12, -0.025, 0.07, 0.16):
        yield screw.moved(Vec(x, 0.12, DECK_TOP)).on_both_sides()
    for y in (-0.06, 0.06):  # payload rails
        yield box((-0.125, 0.15), (y - 0.006, y + 0.006), (DECK_TOP, DECK_TOP + 0.003), BLACK)
    stop_button = Vec(-0.152, -0.095, DECK_TOP)
    yield lathe([(0.017, 0), (0.017, 0.002)], PAINT).moved(stop_button)
    yield lathe([(0.007, 0.002), (0.012, 0.007), (0.011, 0.012)], RED).moved(stop_button)
    for y, material in ((-0.025, GREEN), (0, WHITE), (0.025, WHITE)):
        yield lathe([(0.005, 0), (0.005, 0.002)], material, sides=8).moved(Vec(-0.158, y, DECK_TOP))


def _laser() -> Iterator[Mesh]:
    """A turret of dark glass on a square base."""
    half, sill, lintel, top = 0.025, SCANNER.z - 0.012, SCANNER.z + 0.012, DECK_TOP + 0.07
    yield soft_box((SCANNER.x - half, SCANNER.x + half), (-half, half), (DECK_TOP, sill), 0.003, STEEL)
    yield lathe([(0.022, sill), (0.02, lintel)], WINDOW, sides=20).moved(X * SCANNER.x)
    yield lathe([(0.022, lintel), (0.022, top - 0.003), (0.018, top)], PAINT, sides=20).moved(X * SCANNER.x)


def _gps() -> Mesh:
    dome = [(0.026, 0), (0.026, 0.008), (0.022, 0.014), (0.012, 0.0175)]
    return lathe(dome, WHITE, sides=16, shading=Shading.SMOOTH).moved(GPS)
