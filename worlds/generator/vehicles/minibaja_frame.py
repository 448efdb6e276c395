"""The buggy's tubular chassis and its suspension. Named points are on the left side; the right mirrors them."""

from collections.abc import Iterator

from ..modelling.curves import arched_over, bent, helix
from ..modelling.material import Material
from ..modelling.mesh import Mesh, join
from ..modelling.solids import tube
from ..modelling.vector import Vec, X, Y, Z

CAGE = Material("cage", 0x1F6FD6, gloss=0.6)
BLACK = Material("black", 0x24262A, gloss=0.3)
STEEL = Material("steel", 0xC9CED6, gloss=0.7)
SPRING = Material("spring", 0xFFD21F, gloss=0.5)

# The footprint, which the bumpers and side bars just reach.
FRONT, REAR, SIDE, TOP = 1.95, -0.35, 0.7, 1.45
BAR = 0.022  # radius of the main tubes
BRACE = 0.015
FLOOR = 0.25 + BAR
BUMPER_HEIGHT = 0.42

FRONT_HUB = Vec(1.6, 0.6, 0.28)
REAR_HUB = Vec(0, 0.6, 0.28)

HOOP_FOOT = Vec(0.38, 0.34, FLOOR)
HIP = Vec(0.34, 0.39, 0.7)
HOOP_TOP = Vec(0.3, 0.27, TOP - BAR)
BROW = Vec(0.98, 0.27, TOP - BAR)
# At full lock the front tyres swing in to y = 0.33, so the nose stays narrower than that.
DASH = Vec(1.3, 0.3, 0.74)
DASH_FOOT = Vec(1.26, 0.28, FLOOR)
NOSE = Vec(1.85, 0.19, 0.55)
CHIN = Vec(1.8, 0.17, FLOOR)
TAIL = Vec(-0.25, 0.25, 0.72)
TAIL_FOOT = Vec(-0.25, 0.2, FLOOR)
SIDE_BAR_HEIGHT = 0.36


def frame() -> Mesh:
    return join([*_cage(), *_bumpers()])


def suspension() -> Mesh:
    front = _corner(FRONT_HUB, frame_y=0.2, damper_top=Vec(1.52, 0.22, 0.68))
    rear = _corner(REAR_HUB, frame_y=0.23, damper_top=Vec(0.06, 0.32, 0.78))
    track_rod = tube([Vec(1.48, 0.15, 0.35), FRONT_HUB + Vec(-0.07, -0.11, 0.03)], 0.009, STEEL, 6)
    drive_shaft = tube([REAR_HUB - Y * 0.5 + Z * 0.07, REAR_HUB - Y * 0.1], 0.016, STEEL, 6)
    return join([*front, *rear, track_rod, drive_shaft]).on_both_sides()


def _cage() -> Iterator[Mesh]:
    rear_brace_top = HOOP_TOP - Z * 0.08 + Y * 0.012
    left = [tube(bent([HOOP_TOP - Y * 0.04 - Z * 0.012, BROW, DASH, NOSE, CHIN], 0.1), BAR, CAGE),
            tube([TAIL_FOOT, HOOP_FOOT, DASH_FOOT, CHIN], BAR, CAGE),
            tube(bent([rear_brace_top, TAIL, TAIL_FOOT], 0.1), BAR, CAGE),
            tube([HIP, DASH], BAR, CAGE),
            tube([DASH, DASH_FOOT], BRACE, CAGE, 6),
            tube([HIP + Z * 0.12 - Y * 0.02, TAIL + Z * 0.02 + X * 0.02], BRACE, CAGE, 6),
            tube([HIP.towards(DASH, 0.68), DASH.towards(BROW, 0.4)], BRACE, CAGE, 6)]
    yield join(left).on_both_sides()
    yield tube(bent(arched_over([HOOP_FOOT, HIP, HOOP_TOP]), 0.1), BAR, CAGE)
    yield tube([HIP.towards(HOOP_TOP, 0.25), HIP.towards(HOOP_TOP, 0.85).mirrored()], BRACE, CAGE, 6)
    for end in (BROW + Vec(-0.08, -0.005, -0.003), HIP.towards(HOOP_TOP, 0.25), TAIL - Z * 0.05, TAIL_FOOT, CHIN):
        yield tube([end, end.mirrored()], BRACE, CAGE, 6)


def _bumpers() -> Iterator[Mesh]:
    # Each bumper passes just below a sonar.
    front_x, rear_x, side_y, z = FRONT - BAR, REAR + BAR, SIDE - BAR, BUMPER_HEIGHT - 0.055
    yield tube(bent(arched_over([CHIN, Vec(front_x, 0.3, z)]), 0.06), BAR, BLACK)
    yield tube(bent(arched_over([Vec(front_x, 0.2, z), Vec(front_x - 0.01, 0.15, 0.52)]), 0.05), BRACE, BLACK, 6)
    yield tube([Vec(rear_x, side_y, z), Vec(rear_x, -side_y, z)], BAR, BLACK)
    side_bar = [HOOP_FOOT, Vec(0.42, side_y, SIDE_BAR_HEIGHT), Vec(1.2, side_y, SIDE_BAR_HEIGHT), DASH_FOOT - X * 0.04]
    rungs = (tube([Vec(x, 0.31, FLOOR), Vec(x, side_y, SIDE_BAR_HEIGHT)], BRACE, BLACK, 6) for x in (0.68, 0.94))
    stay = tube([Vec(TAIL.x, 0.21, z), Vec(rear_x, 0.34, z)], BRACE, BLACK, 6)
    yield join([tube(bent(side_bar, 0.09), BAR, BLACK), *rungs, stay]).on_both_sides()


def _corner(hub: Vec, frame_y: float, damper_top: Vec) -> Iterator[Mesh]:
    """Double wishbones, an upright and a coil-over damper."""
    lower, upper = hub + Vec(0, -0.11, -0.03), hub + Vec(0, -0.11, 0.09)
    for joint, z in ((lower, FLOOR), (upper, 0.43)):
        for reach in (-0.15, 0.15):
            yield tube([Vec(hub.x + reach, frame_y - 0.03, z), joint], 0.012, STEEL, 6)
    yield tube([lower - Z * 0.015, upper + Z * 0.015], 0.022, BLACK, 6)
    yield tube([hub - Y * 0.11, hub - Y * 0.04], 0.025, BLACK, 6)

    foot = lower + Vec(0, -0.07, 0.02)
    yield tube([foot, damper_top], 0.01, STEEL, 6)
    yield tube([foot.towards(damper_top, 0.5), foot.towards(damper_top, 1.02)], 0.021, BLACK, 6)
    yield tube(helix(foot.towards(damper_top, 0.2), foot.towards(damper_top, 0.92), 0.036, turns=6), 0.008, SPRING, 4)
