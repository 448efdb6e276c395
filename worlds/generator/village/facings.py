"""The outsides of walls. A facing covers one storey between two bottom corners, as seen from outside."""

from collections.abc import Callable

from ..modelling.material import Material, textured
from ..modelling.mesh import Mesh, join
from ..modelling.surfaces import picture, polygon, upright
from ..modelling.vector import Vec, Z
from ..textures import facades
from ..textures.facades import STOREY, Scheme, Shop

Facing = Callable[[Vec, Vec], Mesh]

NARROWEST_BAY = 2.2
STAINED_GLASS = Material("stained_glass", 0x3F5C9A, gloss=0.5)


def windows(scheme: Scheme) -> Facing:
    material = textured(facades.ground_window(scheme))

    def facing(left: Vec, right: Vec) -> Mesh:
        bays = int((right - left).length() / NARROWEST_BAY)
        return picture(upright(left, right, STOREY), material, bays or 0.1)  # a bay's edge has no window

    return facing


def display(shop: Shop) -> Facing:
    """The window of a shop front, without its door and sign."""
    return lambda left, right: picture(upright(left, right, STOREY), textured(facades.shop_front(shop)), 0.735, 0.79)


def lancets(stone: Material) -> Facing:
    """Pointed windows, cut into the wall."""
    def bay(left: Vec, right: Vec) -> Mesh:
        middle, half = left.towards(right, 0.5), (right - left).unit() * 0.45
        sill, tip, top = middle + Z * 0.8, middle + Z * 2.7, Z * STOREY
        left_jamb = [sill - half, middle - half + Z * 2.1]
        right_jamb = [middle + half + Z * 2.1, sill + half]
        return join([polygon([left, left_jamb[0], left_jamb[1], tip, left + top], stone),
                     polygon([right + top, tip, right_jamb[0], right_jamb[1], right], stone),
                     polygon([left, right, right_jamb[1], left_jamb[0]], stone),
                     polygon([right + top, left + top, tip], stone),
                     polygon([*left_jamb, tip, *right_jamb][::-1], STAINED_GLASS)])

    def facing(left: Vec, right: Vec) -> Mesh:
        bays = int((right - left).length() / 3)
        if not bays:
            return polygon(upright(left, right, STOREY), stone)
        return join(bay(left.towards(right, index / bays), left.towards(right, (index + 1) / bays))
                    for index in range(bays))

    return facing
