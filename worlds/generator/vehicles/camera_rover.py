"""A rover with a camera and a laser, without its wheels. The origin is on the ground under the middle of the axle."""

from collections.abc import Iterator

from ..modelling.curves import circle, rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft, prism, skin, soft_box, tube
from ..modelling.vector import Vec, X, Y, Z
from . import parts
from .parts import BLACK, CASING, STEEL, WHITE

PAINT = Material("paint", 0x1F8F94, gloss=0.5)

BELLY, SHOULDER, ROOF = 0.015, 0.075, 0.145
DECK_FRONT, DECK_SIDE = 0.055, 0.07
EYE = Vec(0.08, 0, 0.13)


def camera_rover() -> Model:
    return Model({"body": join([*_chassis(), *_cladding(), *_roof()]), "camera": _camera(),
                  "laser": parts.scanner(0.035, 0.04, 0.025, PAINT).moved(Z * ROOF)})


def _chassis() -> Iterator[Mesh]:
    def ring(inset: float, z: float) -> list[Vec]:
        return rounded_rectangle((inset - 0.13, 0.09 - inset), (inset - 0.0825, 0.0825 - inset), z, 0.024, steps=3)

    yield loft([ring(0.005, BELLY), ring(0, 0.021), ring(0, 0.036)], CASING, Shading.BANDED)  # the bumper
    yield loft([ring(0.002, 0.036), ring(0.002, 0.068), ring(0.007, SHOULDER)], PAINT, Shading.BANDED)
    headlamp = lathe([(0.0095, 0), (0.008, 0.002)], STEEL, 10, top=WHITE).aimed(Vec(0.088, 0.046, 0.053), X)
    tail_lamp = box((-0.1295, -0.127), (0.034, 0.058), (0.051, 0.06), parts.TAIL_LAMP)
    yield (headlamp + tail_lamp).on_both_sides()
    yield from (box((0.087, 0.089), (-0.026, 0.026), (z, z + 0.003), BLACK) for z in (0.045, 0.0515, 0.058))
    yield tube([Vec(0, -0.095, 0.04), Vec(0, 0.095, 0.04)], 0.008, CASING)
    yield from (parts.ball_caster(x, BELLY) for x in (0.0724, -0.1124))
    yield soft_box((-0.121, -0.09), (-0.045, 0.045), (0.07, 0.094), 0.003, CASING)  # the battery
    yield box((-0.122, -0.09), (-0.007, 0.007), (0.07, 0.095), parts.YELLOW)  # its strap


def _cladding() -> Iterator[Mesh]:
    """The deck, a cowl that rises towards the back, and a dark visor under the camera."""
    yield box((-0.095, DECK_FRONT), (-DECK_SIDE, DECK_SIDE), (SHOULDER, ROOF), STEEL)
    side = DECK_SIDE + 0.003
    cowl = [Vec(x, -side, z) for x, z in ((0.076, SHOULDER), (0.057, 0.098), (0.005, 0.098), (-0.028, 0.136),
                                          (-0.098, 0.136), (-0.098, SHOULDER))]
    yield prism(cowl, Y * 2 * side, PAINT)
    yield box((DECK_FRONT, 0.056), (-0.06, 0.06), (0.104, 0.13), parts.WINDOW)
    stand = [Vec(x, -0.011, z) for x, z in ((0.05, 0.08), (0.074, 0.08), (0.067, 0.115), (0.05, 0.115))]
    yield prism(stand, Y * 0.022, CASING)
    status_lamp = box((0.056, 0.0565), (0.032, 0.052), (0.115, 0.119), parts.LENS)
    vent = prism([Vec(x, side, z) for x, z in ((0, 0.098), (0.005, 0.098), (-0.008, 0.124), (-0.013, 0.124))],
                 Y * 0.0006, BLACK)
    yield join([status_lamp, *(vent.moved(X * x) for x in (-0.075, -0.062, -0.049, -0.036))]).on_both_sides()
    yield box((-0.099, -0.098), (-0.05, 0.05), (0.104, 0.128), BLACK)  # the panel of sockets
    yield from (box((-0.1, -0.099), (y, y + 0.016), (0.112, 0.12), STEEL) for y in (-0.04, -0.018, 0.024))


def _roof() -> Iterator[Mesh]:
    top = ROOF + 0.0015
    yield prism(rounded_rectangle((-0.089, 0.042), (-0.063, 0.063), ROOF, 0.012), Z * (top - ROOF), CASING)
    for x in (-0.08, 0.032):
        yield parts.post(x, 0.054, (top, top + 0.001), STEEL).on_both_sides()
    yield parts.stop_button().moved(Vec(-0.066, -0.028, top))
    yield parts.power_lamp().moved(Vec(-0.066, 0.028, top))


def _camera() -> Mesh:
    """The rings of its lens are too flat for it to see."""
    rings = [circle(radius, 16, z) for radius, z in ((0.012, 0), (0.011, 0.001), (0.0085, 0.001), (0.004, 0.0003))]
    lens = skin(rings, lambda band, side: STEEL if band < 2 else parts.LENS, Shading.BANDED).aimed(EYE, X)
    return box((DECK_FRONT, EYE.x), (-0.02, 0.02), (0.115, ROOF), BLACK) + lens
