"""The parts of the legged robots. A trunk is in its robot's frame; a part of a leg hangs down from its joint."""

from ..modelling.curves import rounded_rectangle
from ..modelling.material import Material
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft, soft_box
from ..modelling.vector import Span, Vec, X, Y

PAINT = Material("paint", 0xE08A1E, gloss=0.5)
CASING = Material("casing", 0x2B2F36, gloss=0.3)
ALLOY = Material("alloy", 0xD8DADE, gloss=0.6)
RUBBER = Material("rubber", 0x17181B)
LENS = Material("lens", 0x5FD4F4, gloss=0.9)

SEGMENT = 0.15  # the length of a thigh or a shin
HIP_Z = 0.3
TRUNK_Z = (0.275, 0.425)


def walkers() -> Model:
    return Model({"tetra": _trunk(0.45, 0.25, (-0.2, 0.2)), "hexa": _trunk(0.8, 0.3, (-0.37, 0, 0.37)),
                  "thigh": _thigh(), "shin": _shin(), "paw": _paw()})


def _motor(radius: float, y: Span, material: Material) -> Mesh:
    """A drum about the y axis."""
    chamfer = 0.003
    profile = [(radius - chamfer, y[0]), (radius, y[0] + chamfer), (radius, y[1] - chamfer), (radius - chamfer, y[1])]
    return lathe(profile, material, 14).aimed(Vec(0, 0, 0), Y)


def _trunk(length: float, width: float, hips: tuple[float, ...]) -> Mesh:
    """A painted shell on a dark chassis, with a face at the front and a motor at each hip."""
    front, side = length / 2, width / 2
    low, high = TRUNK_Z
    shell = loft([rounded_rectangle((inset - front, front - inset), (inset - side, side - inset), z, 0.04, 3)
                  for inset, z in ((0, 0.335), (0, 0.392), (0.008, 0.411), (0.028, high - 0.004))],
                 PAINT, Shading.SMOOTH)
    chassis = soft_box((0.008 - front, front - 0.008), (0.008 - side, side - 0.008), (low, 0.345), 0.015, CASING)
    lid = soft_box((-0.55 * front, 0.35 * front), (-0.5 * side, 0.5 * side), (high - 0.012, high + 0.004), 0.005,
                   CASING)
    face = soft_box((front - 0.02, front + 0.003), (-0.075, 0.075), (0.345, 0.395), 0.007, CASING)
    eye = lathe([(0.015, 0), (0.013, 0.005)], ALLOY, 10, top=LENS).aimed(Vec(front + 0.002, 0.038, 0.37), X)
    vents = join(box((x - 0.004, x + 0.004), (side - 0.004, side + 0.001), (0.352, 0.384), CASING)
                 for x in (-0.04, -0.02, 0, 0.02, 0.04))
    motors = join(_motor(0.038, (side - 0.05, side + 0.006), CASING).moved(Vec(x, 0, HIP_Z)) for x in hips)
    return join([shell, chassis, lid, face, (eye + vents + motors).on_both_sides()])


def _limb(sections: tuple[tuple[float, float, float], ...], material: Material) -> Mesh:
    """Each section is a height, a half depth and a half width, from the lowest up."""
    return loft([rounded_rectangle((-depth, depth), (-width, width), z, 0.6 * min(depth, width))
                 for z, depth, width in sections], material, Shading.SMOOTH)


def _thigh() -> Mesh:
    beam = _limb(((-SEGMENT, 0.018, 0.018), (-0.05, 0.027, 0.021), (0, 0.028, 0.021)), ALLOY)
    return beam + _motor(0.033, (-0.024, 0.024), ALLOY) + _motor(0.02, (-0.028, 0.028), PAINT)


def _shin() -> Mesh:
    """It ends in a rubber foot, or in the ankle of a paw."""
    beam = _limb(((0.03 - SEGMENT, 0.011, 0.011), (-0.04, 0.019, 0.015), (0, 0.02, 0.016)), CASING)
    foot = lathe([(0.016, -SEGMENT), (0.025, 0.008 - SEGMENT), (0.025, 0.022 - SEGMENT), (0.012, 0.042 - SEGMENT)],
                 RUBBER, 10, Shading.SMOOTH)
    return beam + foot + _motor(0.026, (-0.024, 0.024), CASING) + _motor(0.013, (-0.027, 0.027), ALLOY)


def _paw() -> Mesh:
    sole = soft_box((-0.025, 0.055), (-0.045, 0.045), (-0.05, -0.034), 0.006, RUBBER)
    instep = loft([rounded_rectangle((-0.022, toe), (-width, width), z, 0.012)
                   for z, toe, width in ((-0.036, 0.051, 0.041), (-0.024, 0.046, 0.038), (0, 0.02, 0.026))],
                  ALLOY, Shading.SMOOTH)
    return sole + instep + _motor(0.016, (-0.031, 0.031), PAINT)
