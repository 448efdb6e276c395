"""People for objects on a `path`, shaped like the figures that the simulator draws for `people`.

Such an object neither turns nor moves its legs. So each figure rides a self-balancing board, which rolls backwards as
well as forwards. A figure faces +x, and its origin is the centre of the cylinder that it stands for.
"""

from collections.abc import Iterator, Sequence

from ..modelling.curves import circle
from ..modelling.material import Colour, Material, blend
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, loft
from ..modelling.vector import Vec, X, Y, Z
from .fittings import SLATE, STEEL, centred

SHIRT = Material("paint", 0xC8463D)  # scenarios recolour the material of this name
TROUSERS = Material("trousers", 0x334266)
DARK = Material("dark", 0x241E1C)

HEIGHT = 1.7  # with the board
DECK, HIPS = 0.1, 0.88

Section = tuple[float, float, float, float]  # a level ellipse: its z, its centre's x, its half depth and half width

SHORT_HAIR: tuple[Section, ...] = ((-0.19, -0.04, 0.06, 0.066),)
LONG_HAIR: tuple[Section, ...] = ((-0.3, -0.055, 0.062, 0.098), (-0.19, -0.036, 0.084, 0.1))


def figures() -> Model:
    return Model({"long_hair": _figure("light", 0xF0C4A3, 0x804F24, LONG_HAIR),
                  "short_hair": _figure("brown", 0x946647, 0x1C1A1A, SHORT_HAIR)})


def _figure(name: str, skin_colour: Colour, hair_colour: Colour, hair: Sequence[Section]) -> Mesh:
    skin = Material(f"{name}_skin", skin_colour)
    lips = Material(f"{name}_lips", blend(skin_colour, 0x8A2028, 0.5))
    head = join(_head(skin, lips)) + _hair(hair, Material(f"{name}_hair", hair_colour))
    limbs = (_leg() + _arm(skin)).on_both_sides()
    return centred(join([_board(), limbs, _trunk().moved(Z * HIPS), head.moved(Z * HEIGHT)]), HEIGHT)


def _rounded(sections: Sequence[Section], material: Material, sides: int = 8) -> Mesh:
    """A smooth skin over sections, from the lowest to the highest."""
    rings = [[Vec(x + depth * point.x, width * point.y, z) for point in circle(1, sides)]
             for z, x, depth, width in sections]
    return loft(rings, material, Shading.SMOOTH)


def _lump(centre: Vec, half_size: Vec, material: Material) -> Mesh:
    depth, width, height = half_size
    return _rounded([(-height, 0, 0, 0), (0, 0, depth, width), (height, 0, 0, 0)], material, 4).moved(centre)


def _board() -> Mesh:
    radius = 0.075
    wheel = lathe([(radius, 0), (radius, 0.04), (0.045, 0.045)], DARK, 12, top=STEEL).aimed(Vec(0, 0.155, radius), Y)
    return box((-0.1, 0.13), (-0.15, 0.15), (0.05, DECK), SLATE, top=STEEL) + wheel.on_both_sides()


def _leg() -> Mesh:
    shoe = _rounded([(DECK, 0.02, 0.115, 0.052), (DECK + 0.04, 0.016, 0.108, 0.05), (DECK + 0.08, -0.02, 0.048, 0.04)],
                    DARK)
    leg = _rounded([(DECK + 0.07, -0.02, 0.05, 0.045), (0.4, -0.004, 0.062, 0.057), (0.51, 0.018, 0.062, 0.059),
                    (0.74, 0.01, 0.082, 0.078), (HIPS + 0.02, 0, 0.086, 0.08)], TROUSERS)
    return (shoe + leg).moved(Y * 0.083)


def _arm(skin: Material) -> Mesh:
    """The left arm, a little bent."""
    sleeve = _rounded([(-0.28, -0.01, 0.044, 0.042), (0, 0, 0.055, 0.052), (0.03, 0, 0.03, 0.028)], SHIRT)
    forearm = _rounded([(-0.6, 0.075, 0.018, 0.012), (-0.54, 0.06, 0.04, 0.022), (-0.48, 0.045, 0.028, 0.025),
                        (-0.27, -0.01, 0.04, 0.038)], skin, 6)
    return (sleeve + forearm).turned(X, 0.1).moved(Vec(0, 0.175, HIPS + 0.46))


def _trunk() -> Mesh:
    hips = _rounded([(-0.05, 0, 0.09, 0.155), (0.06, 0, 0.102, 0.16)], TROUSERS, 10)
    return hips + _rounded([(0.04, 0, 0.116, 0.174), (0.19, 0.002, 0.108, 0.155), (0.37, 0.008, 0.122, 0.178),
                            (0.48, 0, 0.096, 0.192), (0.535, -0.004, 0.058, 0.1)], SHIRT, 10)


def _head(skin: Material, lips: Material) -> Iterator[Mesh]:
    """The origin is the top of the hair."""
    yield _rounded([(-0.3, -0.006, 0.05, 0.05), (-0.2, -0.006, 0.046, 0.046)], skin, 6)
    yield _rounded([(-0.25, 0.03, 0, 0), (-0.228, 0.022, 0.06, 0.052), (-0.18, 0.008, 0.088, 0.076),
                    (-0.115, 0.004, 0.094, 0.082), (-0.05, 0.002, 0.08, 0.072)], skin, 10)
    yield _lump(Vec(0.096, 0, -0.158), Vec(0.02, 0.015, 0.026), skin)  # the nose
    yield _lump(Vec(0.086, 0, -0.198), Vec(0.011, 0.03, 0.008), lips)
    eye = _lump(Vec(0.086, 0.034, -0.128), Vec(0.011, 0.015, 0.014), DARK)
    ear = _lump(Vec(0, 0.078, -0.145), Vec(0.016, 0.012, 0.026), skin)
    yield (eye + ear).on_both_sides()


def _hair(back: Sequence[Section], material: Material) -> Mesh:
    """It sinks into the head at the front, which leaves the face free."""
    return _rounded([*back, (-0.105, -0.022, 0.098, 0.094), (-0.062, 0, 0.106, 0.092), (-0.018, -0.004, 0.076, 0.066),
                     (0, -0.005, 0, 0)], material, 10)
