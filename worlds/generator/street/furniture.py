"""Trees, lamp posts and benches. Each stands at the origin; those with a front face +y."""

import math
from random import Random

from ..modelling.curves import circle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, join
from ..modelling.solids import Shading, box, lathe, loft
from ..modelling.vector import Vec, Z

BARK = Material("bark", 0x6E5039)
IRON = Material("iron", 0x27383A, gloss=0.3)
LANTERN = Material("lantern", 0xFFF2C2)
TIMBER = Material("timber", 0xB57B45)
GREENS = (Material("leaves", 0x5B9E44), Material("dark_leaves", 0x43874A), Material("light_leaves", 0x86B84A))
FOLIAGE = (*GREENS, Material("blossom", 0xF0A9C0))


def street_tree(random: Random, leaves: Material) -> Mesh:
    """Slender, with its crown above head height and within 1.4 m of the trunk."""
    trunk = lathe([(0.15, 0), (0.09, 3.4)], BARK, sides=6).without_underside()
    offshoot = Vec(0.55, 0, 0).turned(Z, random.uniform(0, math.tau))
    return join([trunk, _crown(random, 1.15, leaves).moved(Z * random.uniform(4.2, 4.6)),
                 _crown(random, 0.75, leaves).moved(Z * 3.7 + offshoot)])


def garden_tree(random: Random) -> Mesh:
    radius = random.uniform(2.4, 3.8)
    trunk = lathe([(0.35, 0), (0.25, 3.5)], BARK, sides=4).without_underside()
    return trunk + _crown(random, radius, random.choice(GREENS)).moved(Z * (2.2 + radius))


def lamp_post() -> Mesh:
    post = lathe([(0.1, 0), (0.09, 0.8), (0.05, 0.95), (0.04, 3.6), (0.12, 3.7)], IRON, sides=6)
    lantern = lathe([(0.11, 3.7), (0.2, 4.1)], LANTERN, 6, Shading.FLAT)
    return post.without_underside() + lantern + lathe([(0.26, 4.1), (0, 4.35)], IRON, 6, Shading.FLAT)


def bench() -> Mesh:
    ends = (box((x - 0.03, x + 0.03), (-0.22, 0.2), (0, 0.42), IRON) for x in (-0.65, 0.65))
    return join([*ends, box((-0.8, 0.8), (-0.2, 0.24), (0.42, 0.47), TIMBER),
                 box((-0.8, 0.8), (-0.25, -0.2), (0.42, 0.88), TIMBER)]).without_underside()


def _crown(random: Random, radius: float, leaves: Material) -> Mesh:
    """A faceted, lumpy ball about the origin."""
    sides = 6
    rings = [[Z * -radius] * sides]
    for index, (girth, height) in enumerate(((0.8, -0.6), (1.0, 0.05), (0.7, 0.75))):
        twist = index * math.pi / sides
        rings.append([point.turned(Z, twist) * random.uniform(0.9, 1.1)
                      for point in circle(girth * radius, sides, height * radius)])
    return loft([*rings, [Z * 1.15 * radius] * sides], leaves)
