"""A round table-top robot without its wheels. The origin is on the ground under the middle of the axle."""

import math
from collections.abc import Iterator

from ..modelling.curves import arched_over
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, prism, skin
from ..modelling.surfaces import polygon
from ..modelling.vector import ORIGIN, Vec, X, Z

PAINT = Material("paint", 0x2F8FE0, gloss=0.5)
BOARD = Material("board", 0x1B7040, gloss=0.35)
BLACK = Material("black", 0x1C1D21, gloss=0.3)
WHITE = Material("white", 0xF4F4EE, gloss=0.3)
STEEL = Material("steel", 0xBFC4CB, gloss=0.6)
GOLD = Material("gold", 0xE8BC4A, gloss=0.7)
RED = Material("red", 0xE0282E, gloss=0.7)

RADIUS = 0.037
CUT_Y = 0.0235  # under the lid, the body is cut away beyond this for the wheels
BELLY, EAVES, ROOF, BOARD_TOP, TOP = 0.003, 0.0415, 0.045, 0.046, 0.05
SENSOR_HEIGHT = 0.033
SENSOR_BEARINGS = (17, 49, 90, 150)  # in degrees, on the left


def puck() -> Model:
    return Model({"body": join(_body()), "sensors": join(_sensors()).on_both_sides(), "board": join(_board())})


def _front_arc(radius: float, z: float) -> list[Vec]:
    """From the right cut-out to the left one."""
    steps, reach = 8, math.asin(CUT_Y / radius)
    return [Vec(radius, 0, z).turned(Z, reach * (2 * step / steps - 1)) for step in range(steps + 1)]


def _body() -> Iterator[Mesh]:
    arcs = [_front_arc(radius, z) for radius, z in ((0.032, BELLY), (0.035, 0.007), (0.035, EAVES))]
    sleeve = skin(arcs, lambda band, side: PAINT, Shading.BANDED)
    front = Mesh(tuple(band[:-1] for band in sleeve.patches))  # without the chord that closes each band
    yield front + front.turned(Z, math.pi)
    left_edge = [arc[-1] for arc in arcs]
    left_wall = [*(Vec(-point.x, point.y, point.z) for point in left_edge), *reversed(left_edge)]
    yield polygon(left_wall, PAINT).on_both_sides()
    yield polygon([*arcs[0], *(point.turned(Z, math.pi) for point in arcs[0])][::-1], BLACK)
    yield lathe([(RADIUS, EAVES), (RADIUS, ROOF - 0.001), (RADIUS - 0.0015, ROOF)], PAINT, sides=28)
    camera = lathe([(0.0055, -0.002), (0.004, 0)], WHITE, sides=10, top=BLACK)
    yield camera.aimed(Vec(RADIUS - 0.0005, 0, 0.02), X)


def _sensors() -> Iterator[Mesh]:
    """Blocks that hang from the lid, each with a lens whose tip is on the rim."""
    block = box((-0.004, -0.0008), (-0.0028, 0.0028), (-0.003, EAVES - SENSOR_HEIGHT), BLACK)
    lens = lathe([(0.002, -0.0008), (0, 0)], RED, sides=6).aimed(ORIGIN, X)
    sensor = (block + lens).moved(Vec(RADIUS, 0, SENSOR_HEIGHT))
    return (sensor.turned(Z, math.radians(bearing)) for bearing in SENSOR_BEARINGS)


def _board() -> Iterator[Mesh]:
    """A white arrow points forwards. The lid shows all round, so that a swarm's colours can be told from above."""
    yield lathe([(0.028, ROOF), (0.028, BOARD_TOP)], BOARD, sides=28)
    half_arrow = [Vec(x, y, BOARD_TOP) for x, y in ((0.013, 0.0115), (0.013, 0.0045), (0.003, 0.0045))]
    yield prism([Vec(0.0265, 0, BOARD_TOP), *arched_over(half_arrow)], Z * 0.0005, WHITE)
    yield join(_components()).moved(Z * BOARD_TOP)


def _components() -> Iterator[Mesh]:
    yield box((-0.013, -0.002), (-0.0045, 0.0045), (0, 0.0016), BLACK)  # the processor
    yield box((-0.012, -0.003), (-0.006, 0.006), (0, 0.0006), STEEL)  # its legs
    yield box((-0.0225, -0.0185), (-0.009, 0.009), (0, 0.002), BLACK)  # the pin header
    for y in (-0.006, -0.002, 0.002, 0.006):
        yield box((-0.0212, -0.0198), (y - 0.0007, y + 0.0007), (0.002, TOP - BOARD_TOP), GOLD)
    yield lathe([(0.0055, 0), (0.0055, 0.003)], STEEL, top=BLACK).moved(Vec(-0.008, 0.017, 0))  # the loudspeaker
    yield box((-0.014, -0.006), (-0.018, -0.014), (0, 0.0015), STEEL)  # the crystal
    yield box((0.002, 0.007), (0.018, 0.021), (0, 0.0015), GOLD)  # a capacitor
    yield lathe([(0.0024, 0), (0.0016, 0.003)], RED, sides=6).moved(Vec(0.003, -0.019, 0))  # the power lamp
