"""A single-seat off-road buggy, without its wheels. The origin is on the ground under the middle of the rear axle."""

import math
from collections.abc import Iterator

from ..modelling.curves import arched_over, bent
from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft, prism, soft_box, torus, tube
from ..modelling.surfaces import polygon
from ..modelling.vector import Vec, X, Y, Z
from ..textures import vehicle_art
from .minibaja_frame import (BAR, BLACK, BROW, BUMPER_HEIGHT, CHIN, DASH, DASH_FOOT, FLOOR, FRONT, HIP, HOOP_FOOT,
                             HOOP_TOP, NOSE, REAR, SIDE, STEEL, TAIL, frame, suspension)

PANEL = Material("panel", vehicle_art.RACING_ORANGE, gloss=0.5)
FLANK = textured(vehicle_art.FLANK, gloss=0.5)
BONNET = textured(vehicle_art.BONNET, gloss=0.5)
NUMBER_BOARD = textured(vehicle_art.NUMBER_BOARD, gloss=0.5)
ALUMINIUM = Material("aluminium", 0x9098A3, gloss=0.4)
SEAT = Material("seat", 0x3D424C, gloss=0.15)
RED = Material("red", 0xDB2626, gloss=0.3)
LENS = Material("lens", 0xFFF8D6, gloss=0.9)
SONAR = Material("sonar", 0x1DB58A, gloss=0.3)

SHEET = 0.006  # thickness of the panels

# The middle of each sonar's face, and the way it looks.
SONARS = ((Vec(FRONT, 0, BUMPER_HEIGHT), X), (Vec(REAR, 0, BUMPER_HEIGHT), -X),
          (Vec(1.1, -SIDE, 0.14), -Y), (Vec(1.1, -SIDE, 0.55), -Y), (Vec(-0.32, -SIDE, 0.14), -Y))


def minibaja() -> Model:
    return Model({"frame": frame(), "suspension": suspension(), "panels": join(_panels()),
                  "cockpit": join([*_seat(), *_steering()]), "engine": join(_engine()), "lamps": join(_lamps()),
                  "sonars": join(_sonars())})


def _panels() -> Iterator[Mesh]:
    flank = prism([HOOP_FOOT, DASH_FOOT, DASH, HIP], Y * SHEET, ALUMINIUM, top=FLANK)
    flank = flank.with_uvs(lambda point: (0.5 + (0.76 - point.x), (point.z - 0.25) / 0.5))
    cheek = prism([DASH_FOOT, CHIN, NOSE, DASH], Y * -SHEET, PANEL)
    yield (flank + cheek + _number_board()).on_both_sides()
    yield _bonnet()
    yield prism(arched_over([CHIN, NOSE]), X * SHEET, BLACK)
    yield prism(arched_over([CHIN, DASH_FOOT, HOOP_FOOT]), Z * -SHEET, BLACK)
    yield prism(arched_over([HOOP_FOOT, HIP]), X * SHEET, ALUMINIUM)  # the firewall, in two parts
    yield prism(arched_over([HIP, HIP.towards(HOOP_TOP, 0.25)]), X * SHEET, ALUMINIUM)
    # The roof carries the bonnet's picture, turned to be read from behind.
    roof = arched_over([HOOP_TOP + Vec(0.04, -0.02, 0.008), BROW + Vec(-0.1, -0.015, 0.008)])
    yield prism(roof, Z * SHEET, PANEL, top=BONNET).with_uvs(
        lambda point: (0.5 - point.y / 0.7, 0.53 + (point.x - 0.61) / 0.7))


def _number_board() -> Mesh:
    """Stands just outside the left rear brace."""
    centre, size = Vec(0.14, 0.37, 1.0), 0.32
    outline = [Vec(0.3, 0.39, 0.84), Vec(-0.09, 0.35, 0.84), Vec(0.0, 0.32, 1.16), Vec(0.28, 0.35, 1.16)]
    return prism(outline, Y * SHEET, PANEL, top=NUMBER_BOARD).with_uvs(
        lambda point: (min(1, max(0, 0.5 + (centre.x - point.x) / size)), 0.5 + (point.z - centre.z) / size))


def _bonnet() -> Mesh:
    def arch(edge: Vec, rise: float) -> list[Vec]:
        return arched_over([edge, edge + Vec(0, -0.18 * edge.y, 0.7 * rise), edge + Vec(0, -0.6 * edge.y, rise)])

    rings = [arch(DASH + Vec(-0.06, -0.01, 0), 0.1), arch(DASH.towards(NOSE, 0.45), 0.1), arch(NOSE - X * 0.06, 0.08),
             arch(NOSE + Vec(0.03, -0.03, -0.03), 0.045)]
    shell = loft(rings, BONNET, Shading.SMOOTH)
    instruments = polygon([point - X * 0.004 for point in reversed(rings[0])], BLACK)
    return shell.with_uvs(lambda point: (0.5 + point.y / 0.7, (1.91 - point.x) / 0.7)) + instruments


def _seat() -> Iterator[Mesh]:
    yield soft_box((0.5, 0.92), (-0.19, 0.19), (FLOOR, 0.39), 0.035, SEAT)
    yield soft_box((0.52, 0.88), (0.17, 0.24), (0.3, 0.48), 0.03, SEAT).on_both_sides()
    # The back is built upright about its bottom edge, then reclined.
    back = [soft_box((-0.05, 0.04), (-0.2, 0.2), (0, 0.62), 0.035, SEAT),
            soft_box((-0.04, 0.05), (-0.11, 0.11), (0.6, 0.82), 0.035, SEAT),
            soft_box((-0.03, 0.13), (0.17, 0.24), (0.1, 0.54), 0.03, SEAT).on_both_sides(),
            prism([Vec(0.042, y, z) for y, z in ((0.005, 0.14), (0.055, 0.14), (0.125, 0.6), (0.07, 0.6))],
                  X * 0.006, RED).on_both_sides(),
            box((0.041, 0.046), (-0.17, 0.17), (0.1, 0.15), RED),
            lathe([(0.04, 0), (0.035, 0.018)], STEEL, sides=8).aimed(Vec(0.046, 0, 0.135), X)]
    yield join(back).turned(Y, math.radians(-9)).moved(Vec(0.52, 0, 0.34))


def _steering() -> Iterator[Mesh]:
    radius, hub, column_foot = 0.125, Vec(1.06, 0, 0.82), Vec(1.4, 0, 0.64)
    spokes = (box((-0.014, 0.014), (-radius, 0), (-0.004, 0.004), STEEL).moved(Y * -0.02).turned(Z, angle)
              for angle in (0, math.radians(100), math.radians(-100)))
    wheel = join([torus(radius + 0.015, 0.03, BLACK), *spokes, lathe([(0.036, -0.012), (0.032, 0.014)], RED, sides=8)])
    yield wheel.aimed(hub, hub - column_foot)
    yield tube([hub, column_foot], 0.013, STEEL, 6)


def _engine() -> Iterator[Mesh]:
    yield box((-0.24, 0.36), (-0.19, 0.19), (FLOOR - 0.01, FLOOR + 0.01), BLACK)
    yield soft_box((-0.1, 0.12), (-0.11, 0.11), (FLOOR, 0.43), 0.03, ALUMINIUM)  # the gearbox
    yield soft_box((-0.04, 0.28), (-0.16, 0.14), (0.42, 0.66), 0.04, BLACK)
    fins = (box((-0.075, 0.075), (-0.08, 0.08), (z, z + 0.012), ALUMINIUM) for z in (0.03, 0.06, 0.09, 0.12))
    cylinder = join([*fins, box((-0.055, 0.055), (-0.06, 0.06), (-0.05, 0.17), BLACK, top=RED)])
    yield cylinder.turned(Y, math.radians(-40)).moved(Vec(0.02, 0, 0.61))
    yield lathe([(0.125, 0), (0.115, 0.05), (0.08, 0.07)], RED, sides=14, top=BLACK).aimed(Vec(0.12, -0.15, 0.54), -Y)
    for centre, radius in ((Vec(0.15, 0.14, 0.55), 0.09), (Vec(-0.04, 0.11, 0.41), 0.115)):  # the belt drive's pulleys
        yield lathe([(radius, 0), (radius, 0.05), (0.03, 0.08)], STEEL).aimed(centre, Y)
    yield soft_box((0.11, 0.29), (-0.15, 0.15), (0.72, 0.88), 0.035, RED)  # the fuel tank
    yield lathe([(0.03, 0.87), (0.03, 0.905)], BLACK, sides=8).moved(X * 0.2)
    silencer = Vec(-0.17, 0, 0.57)
    yield tube([silencer + Y * 0.15, silencer - Y * 0.13], 0.055, STEEL, 10)
    yield tube(bent([Vec(-0.03, 0.05, 0.68), Vec(-0.06, 0.2, 0.68), silencer + Y * 0.21, silencer], 0.04),
               0.017, STEEL, 6)
    tailpipe = [silencer, silencer - Y * 0.18, Vec(-0.2, -0.18, 0.8), Vec(-0.31, -0.18, 0.87)]
    yield tube(bent(tailpipe, 0.045), 0.021, STEEL)


def _lamps() -> Iterator[Mesh]:
    def lamp(radius: float, lens: Material, at: Vec, direction: Vec) -> Mesh:
        shell = lathe([(0.5 * radius, -1.1 * radius), (radius, -0.4 * radius), (radius, 0)], BLACK, 10, Shading.SMOOTH)
        return (shell + lathe([(0.85 * radius, 0), (0, 0.2 * radius)], lens, 10)).aimed(at, direction)

    for y in (0.065, 0.19):
        yield lamp(0.052, LENS, Vec(BROW.x, y, BROW.z - 0.035), X).on_both_sides()
    yield lamp(0.058, LENS, Vec(1.91, 0.235, 0.59), X).on_both_sides()
    yield tube([Vec(1.87, 0.235, 0.58), NOSE - Z * 0.03 - X * 0.02], 0.012, BLACK, 6).on_both_sides()
    yield lamp(0.035, RED, TAIL + Vec(-0.05, -0.01, -0.1), -X).on_both_sides()


def _sonars() -> Iterator[Mesh]:
    """Housings with twin transducers, whose fronts are at the sensors' positions."""
    transducer = lathe([(0.012, -0.014), (0.012, 0)], STEEL, sides=8, top=BLACK)
    housing = join([box((-0.029, 0.029), (-0.026, 0.026), (-0.055, -0.01), SONAR),
                    transducer.moved(X * 0.014), transducer.moved(X * -0.014)])
    for at, direction in SONARS:
        yield housing.aimed(at, direction)
    for x, top in ((1.1, 0.55), (-0.32, BUMPER_HEIGHT - 0.05)):
        y = -SIDE + BAR + 0.008
        yield tube([Vec(x, y, 0.14), Vec(x, y, top)], 0.01, STEEL, 6)
    for x in (FRONT - 0.03, REAR + 0.03):
        yield tube([Vec(x, 0, BUMPER_HEIGHT - 0.05), Vec(x, 0, BUMPER_HEIGHT)], 0.012, STEEL, 6)
