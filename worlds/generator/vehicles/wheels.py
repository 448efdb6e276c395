"""Robots' wheels: centred on the origin, axle along y, and alike from both sides."""

import math
from collections.abc import Iterator

from ..modelling.curves import circle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Profile, Shading, box, lathe, loft, skin
from ..modelling.vector import ORIGIN, Vec, Y, Z

RUBBER = Material("rubber", 0x2A2A2D, gloss=0.08)
TREAD = Material("tread", 0x3B3B3E)
ALLOY = Material("alloy", 0xE4E7EB, gloss=0.6)
HUB = Material("hub", 0x33373D, gloss=0.4)
ORANGE = Material("orange", 0xFF6D14, gloss=0.5)
YELLOW = Material("yellow", 0xF2C230, gloss=0.4)


def minibaja_wheel() -> Model:
    radius, half_width, sides = 0.28, 0.1, 20
    tyre = _hoop([(0.15, 0.082), (0.205, half_width), (0.247, 0.084), (0.262, 0.035)], RUBBER, sides)
    rim = _hoop([(0.132, 0.05), (0.14, 0.09), (0.158, 0.09)], ORANGE, sides, Shading.BANDED)
    hub = lathe([(0.025, -0.085), (0.045, -0.06), (0.045, 0.06), (0.025, 0.085)], HUB, sides=8)
    spokes = _around(box((0.03, 0.138), (-0.015, 0.015), (-0.056, 0.056), ALLOY), 5)
    return _laid_along_y([tyre, rim, hub, *spokes, *_knobs(radius, half_width)])


def pioneer_wheel() -> Model:
    radius, half_width, sides = 0.0975, 0.025, 24
    tyre = _hoop([(0.062, 0.02), (0.082, half_width), (0.094, 0.02), (radius, 0.01)], RUBBER, sides)
    rim = _hoop([(0.052, 0.012), (0.056, 0.022), (0.065, 0.022)], YELLOW, sides, Shading.BANDED)
    hub = lathe([(0.016, -0.022), (0.016, 0.022)], HUB, sides=10)
    spokes = _around(box((0.01, 0.055), (-0.007, 0.007), (-0.011, 0.011), YELLOW), 5)
    return _laid_along_y([tyre, rim, hub, *spokes])


def jackal_wheel() -> Model:
    radius, half_width, sides = 0.098, 0.02, 20
    tyre = _hoop([(0.056, 0.015), (0.074, 0.019), (0.091, 0.014)], RUBBER, sides)
    rim = _hoop([(0.048, 0.008), (0.052, 0.017), (0.059, 0.017)], ALLOY, sides, Shading.BANDED)
    disc = lathe([(0.05, -0.005), (0.05, 0.005)], HUB, sides=10)
    hub = lathe([(0.011, -0.018), (0.017, -0.012), (0.017, 0.012), (0.011, 0.018)], HUB, sides=6)
    spokes = _around(box((0.012, 0.05), (-0.005, 0.005), (-0.01, 0.01), ALLOY), 6)
    return _laid_along_y([tyre, rim, disc, hub, *spokes, *_lugs(radius, half_width)])


def puck_wheel() -> Model:
    radius, half_width, sides = 0.0205, 0.002, 20
    tyre = _hoop([(0.0175, half_width), (radius, 0.0012)], RUBBER, sides, Shading.BANDED)
    disc = lathe([(0.018, -0.001), (0.018, 0.001)], ALLOY, sides)
    spokes = _around(box((0, 0.0175), (-0.0015, 0.0015), (-0.0015, 0.0015), HUB), 3)
    hub = lathe([(0.004, -half_width), (0.004, half_width)], HUB, sides=6)
    return _laid_along_y([tyre, disc, hub, *spokes])


def _laid_along_y(parts: list[Mesh]) -> Model:
    """The parts are built about the z axis."""
    return Model({"wheel": join(parts).aimed(ORIGIN, Y)})


def _around(part: Mesh, count: int) -> Iterator[Mesh]:
    return (part.turned(Z, math.tau * index / count) for index in range(count))


def _hoop(half_section: Profile, material: Material, sides: int, shading: Shading = Shading.SMOOTH) -> Mesh:
    """A closed ring. `half_section` is the +z half of its cross-section, listed from the inside out."""
    section = [*((radius, -z) for radius, z in half_section), *reversed(half_section)]
    rings = [circle(radius, sides, z) for radius, z in section]
    return skin([*rings, rings[0]], lambda band, side: material, shading)


def _knobs(radius: float, half_width: float) -> Iterator[Mesh]:
    """A row of blocks on the crown, whose tips make the rolling radius, between two staggered shoulder rows."""
    count, half_length = 14, 0.029

    def knob(section: Profile) -> Mesh:
        return loft([[Vec(x, y, z) for x, z in section] for y in (half_length, -half_length)], TREAD)

    tip = math.sqrt(radius ** 2 - half_length ** 2)
    crown = [(0.25, -0.036), (tip, -0.03), (tip, 0.03), (0.25, 0.036)]
    shoulder = [(0.25, 0.036), (tip - 0.002, 0.042), (tip - 0.014, half_width), (0.215, half_width - 0.006)]
    other_shoulder = [(x, -z) for x, z in reversed(shoulder)]
    yield from _around(knob(crown), count)
    yield from _around((knob(shoulder) + knob(other_shoulder)).turned(Z, math.pi / count), count)


def _lugs(radius: float, half_width: float) -> Iterator[Mesh]:
    """Bars across the tread that wrap over both shoulders. Their tips make the rolling radius."""
    count, half_length = 18, 0.009
    tip = math.sqrt(radius ** 2 - half_length ** 2)
    half_section = [(tip - 0.02, -half_width + 0.002), (tip - 0.005, -half_width), (tip, -half_width + 0.007)]
    section = [*half_section, *((x, -z) for x, z in reversed(half_section))]
    return _around(loft([[Vec(x, y, z) for x, z in section] for y in (half_length, -half_length)], TREAD), count)
