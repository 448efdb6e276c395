"""The bought parts that small robots have in common."""

from collections.abc import Iterator, Sequence

from ..modelling.curves import bent
from ..modelling.material import Material
from ..modelling.mesh import Mesh, join
from ..modelling.solids import Shading, box, lathe, prism, soft_box, tube
from ..modelling.surfaces import floor
from ..modelling.vector import ORIGIN, Span, Vec, X, Y, Z

BLACK = Material("black", 0x1C1D21, gloss=0.3)
CASING = Material("casing", 0x33373E, gloss=0.3)
WINDOW = Material("window", 0x101218, gloss=0.8)
WHITE = Material("white", 0xF4F4EE, gloss=0.4)
STEEL = Material("steel", 0xBFC4CB, gloss=0.6)
BRASS = Material("brass", 0xE8BC4A, gloss=0.7)
BOARD = Material("board", 0x12809A, gloss=0.3)
GREEN_BOARD = Material("green_board", 0x1B7040, gloss=0.35)
YELLOW = Material("yellow", 0xF2C230, gloss=0.4)
RED = Material("red", 0xD8232A, gloss=0.5)
GREEN = Material("green", 0x48E06A)
LENS = Material("lens", 0x5FD4F4, gloss=0.9)
TAIL_LAMP = Material("tail_lamp", 0xFF8A1E, gloss=0.8)

PLATE = 0.003  # the thickness of a hobby chassis's plates


def sonar() -> Mesh:
    """An HC-SR04 that faces +x. The origin is between the faces of its two transducers."""
    transducer = lathe([(0.008, -0.011), (0.008, 0)], STEEL, 8, top=BLACK).aimed(Y * 0.013, X)
    return box((-0.0135, -0.011), (-0.0225, 0.0225), (-0.01, 0.01), BOARD) + transducer.on_both_sides()


def arduino() -> Mesh:
    """An Uno with its socket towards -x. The origin is under its middle."""
    top = 0.0015
    board = box((-0.0345, 0.0345), (-0.027, 0.027), (0, top), BOARD)
    headers = box((-0.0145, 0.0315), (0.022, 0.025), (top, top + 0.006), BLACK).on_both_sides()
    processor = box((-0.0045, 0.0305), (-0.014, -0.005), (top, top + 0.003), BLACK)
    usb_socket = box((-0.0385, -0.0225), (0.005, 0.017), (top, top + 0.008), STEEL)
    return join([board, headers, processor, usb_socket])


def computer() -> Mesh:
    """A single-board computer with its sockets towards -x. The origin is under its middle."""
    top = 0.0015
    board = box((-0.0425, 0.0425), (-0.028, 0.028), (0, top), GREEN_BOARD)
    header = box((-0.015, 0.036), (-0.026, -0.021), (top, top + 0.006), BLACK, top=BRASS)
    processor = box((0.005, 0.02), (-0.005, 0.01), (top, top + 0.003), STEEL)
    memory = floor((-0.012, -0.001), (-0.005, 0.01), top + 0.001, BLACK)
    sockets = (box((-0.044, -0.026), (y - 0.007, y + 0.007), (top, top + 0.012), STEEL) for y in (-0.018, 0, 0.018))
    return join([board, header, processor, memory, *sockets])


def battery_pack() -> Mesh:
    """Four cells in a holder, 6 by 6 by 2 cm. The origin is under its middle."""
    tray = box((-0.03, 0.03), (-0.03, 0.03), (0, 0.011), BLACK)
    ends = box((-0.03, 0.03), (0.026, 0.03), (0.011, 0.02), BLACK).on_both_sides()
    cell = lathe([(0.007, -0.026), (0.007, 0.01)], STEEL, 8) + lathe([(0.007, 0.01), (0.007, 0.026)], RED, 8)
    cells = (cell.aimed(Vec(0.0146 * (index - 1.5), 0, 0.012), Y * (-1) ** index) for index in range(4))
    return join([tray, ends, *cells])


def scanner(radius: float, height: float, beam: float, trim: Material) -> Mesh:
    """A 360-degree laser, whose window is centred `beam` above the origin."""
    sill, lintel = beam - 0.006, beam + 0.006
    base = lathe([(radius, 0), (radius, sill - 0.005), (radius - 0.003, sill)], CASING, 20)
    window = lathe([(radius - 0.005, sill), (radius - 0.005, lintel)], WINDOW, 20)
    cap = lathe([(radius - 0.002, lintel), (radius - 0.002, height - 0.002), (radius - 0.005, height)], trim, 20)
    return join([base, window, cap])


def ball_caster(x: float, top: float) -> Mesh:
    """It stands on the ground, and hangs from the height `top`."""
    ball = lathe([(0, 0), (0.006, 0.002), (0.009, 0.008)], STEEL, 8, Shading.SMOOTH)
    return (ball + lathe([(0.0105, 0.007), (0.012, top)], CASING, 8)).moved(X * x)


def stop_button() -> Mesh:
    return lathe([(0.012, 0), (0.012, 0.002)], YELLOW, 10) + lathe([(0.006, 0.002), (0.009, 0.009)], RED, 10)


def power_lamp() -> Mesh:
    return lathe([(0.004, 0), (0.003, 0.003)], GREEN, 6)


def post(x: float, y: float, z: Span, material: Material = BRASS) -> Mesh:
    return lathe([(0.003, z[0]), (0.003, z[1])], material, 6).moved(Vec(x, y, 0))


def wire(path: Sequence[Vec], material: Material) -> Mesh:
    return tube(bent(path, 0.006, steps=2), 0.001, material, sides=4)


def hobby_chassis(outline: Sequence[Vec], z: Span, posts: Sequence[tuple[float, float]],
                  paint: Material) -> Iterator[Mesh]:
    """Two plates with geared motors between them. `outline` is at z = 0, and `posts` are those on the left."""
    for bottom in (z[0], z[1] - PLATE):
        yield prism(outline, Z * PLATE, paint).moved(Z * bottom)
    for x, y in posts:
        screw = post(x, y, (z[1], z[1] + 0.001), STEEL)
        yield (post(x, y, (z[0] + PLATE, z[1] - PLATE)) + screw).on_both_sides()
    side = max(point.y for point in outline)
    yield _gear_motor().moved(Vec(0, side - 0.002, 0.033)).on_both_sides()


def _gear_motor() -> Mesh:
    """The left one. The origin is where its shaft leaves the gearbox."""
    gearbox = soft_box((-0.028, 0.012), (-0.019, 0), (-0.01, 0.009), 0.002, YELLOW)
    can = lathe([(0.0085, 0), (0.0085, 0.026)], STEEL, 8, top=BLACK).aimed(Vec(-0.028, -0.0095, 0), -X)
    return gearbox + can + tube([ORIGIN, Y * 0.012], 0.003, WHITE, sides=6)
