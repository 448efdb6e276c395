"""Parked cars, centred on the origin in plan.

Sonars measure the gaps between them, so each is close to its bounding box below the waist: flat sides, upright ends,
tight corners, and wheel arches that are applied to the side rather than cut into it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..modelling.curves import arched_over, bent
from ..modelling.material import Colour, Material, textured
from ..modelling.mesh import Mesh, Model, join
from ..modelling.solids import Shading, box, lathe, prism, skin
from ..modelling.surfaces import framed, picture, polygon, tiled_face, upright
from ..modelling.vector import Vec, X, Y
from ..textures import vehicle_art

TRIM = Material("trim", 0x26272B)
GLASS = Material("glass", 0x24384C, gloss=0.35)
TYRE = Material("tyre", 0x202124)
HEADLAMP = Material("headlamp", 0xFFF3C4, gloss=0.8)
TAIL_LAMP = Material("tail_lamp", 0xA80F17, gloss=0.8)
WHEEL_TRIM = textured(vehicle_art.CAR_WHEEL, gloss=0.2)
PLATE = textured(vehicle_art.NUMBER_PLATE)

SILL = 0.18
SKIRT_TOP = 0.3
BUMPER_TOP = 0.62
CORNER = 0.18
PROUD = 0.011  # the step from body to arch, from arch to tyre, and from bumper to plate
SHOULDER = 0.05  # the body's top edge is rounded off by this much


@dataclass(frozen=True)
class Design:
    length: float
    width: float
    height: float
    colour: Colour
    nose_height: float
    waist: float
    wheel_radius: float
    axles: tuple[float, float]
    pillars: tuple[tuple[float, float], ...]  # x at the waist and x at the roof, from the front
    glazed_bays: int  # between pillars, from the front; the rest are panels

    @property
    def side(self) -> float:
        """The y of the body's left side."""
        return self.width / 2 - 2 * PROUD

    @property
    def end(self) -> float:
        """The x of the body's front."""
        return self.length / 2 - PROUD


HATCHBACK = Design(3.8, 1.7, 1.45, 0xE8B12E, nose_height=0.79, waist=0.9, wheel_radius=0.3, axles=(1.2, -1.22),
                   pillars=((0.98, 0.3), (-0.2, -0.28), (-1.1, -1.0), (-1.68, -1.33)), glazed_bays=3)
SALOON = Design(4.5, 1.8, 1.42, 0x2F68B8, nose_height=0.78, waist=0.89, wheel_radius=0.32, axles=(1.42, -1.3),
                pillars=((1.02, 0.3), (-0.22, -0.3), (-1.55, -0.98)), glazed_bays=2)
VAN = Design(4.7, 1.85, 1.9, 0xDDE2E6, nose_height=0.92, waist=1.1, wheel_radius=0.34, axles=(1.5, -1.4),
             pillars=((1.62, 0.98), (0.35, 0.35), (-0.9, -0.9), (-2.16, -2.1)), glazed_bays=1)


def car(design: Design) -> Model:
    paint = Material("paint", design.colour, gloss=0.55)  # scenarios recolour the material of this name
    body = join([_body(design, paint), *_cabin(design, paint), *_plates(design), _doors(design).on_both_sides()])
    wheels = join(_wheel(design).moved(X * axle) for axle in design.axles)
    return Model({"body": body, "wheels": wheels.on_both_sides()})


def _plan(design: Design, inset: float) -> list[Vec]:
    """The body's outline, counter-clockwise from the left edge of the grille."""
    end, side = design.end - inset, design.side - inset
    front = bent([Vec(end, 0.4, 0), Vec(end, side, 0), Vec(design.pillars[0][0], side, 0)], CORNER)
    back = bent([Vec(-design.end / 2, side, 0), Vec(-end, side, 0), Vec(-end, 0.48, 0)], CORNER)
    return arched_over([*front, *back[1:]])


def _body(design: Design, paint: Material) -> Mesh:
    cowl = design.pillars[0][0]

    def level(z: float, inset: float = 0) -> list[Vec]:
        return [Vec(point.x, point.y, z) for point in _plan(design, inset)]

    def along_waist(rise: float, inset: float) -> list[Vec]:
        """Level behind the windscreen, and curving down to the nose ahead of it."""
        fall = design.waist - design.nose_height
        return [Vec(point.x, point.y, design.waist + rise - fall * max(0, (point.x - cowl) / (design.end - cowl)) ** 2)
                for point in _plan(design, inset)]

    lamp_top = design.nose_height - 0.04
    lamp_bottom = max(BUMPER_TOP, lamp_top - 0.17)
    rings = [level(SILL), level(SKIRT_TOP), level(lamp_bottom), level(lamp_top), along_waist(0, 0.004),
             along_waist(SHOULDER, 1.4 * SHOULDER)]
    skirt_band, lamp_band = 0, 2

    def material_at(band: int, side: int) -> Material:
        start, end = rings[0][side], rings[0][(side + 1) % len(rings[0])]
        in_middle, at_an_end = start.y * end.y < 0, min(abs(start.x), abs(end.x)) > design.end - CORNER - 1e-6
        if band == lamp_band and at_an_end:
            lamp = HEADLAMP if start.x > 0 else TAIL_LAMP
            return TRIM if in_middle else lamp
        return TRIM if band == skirt_band else paint

    left_edge = rings[-1][:len(rings[-1]) // 2]
    deck = [tiled_face([front, back, back.mirrored(), front.mirrored()], paint) for front, back in pairwise(left_edge)
            if front.x != back.x]
    shell = Mesh(((*skin(rings, material_at, Shading.SMOOTH).faces(), *deck),))
    return shell + polygon(rings[0][::-1], TRIM)


def _cabin(design: Design, paint: Material) -> Iterator[Mesh]:
    base, eaves = design.waist + SHOULDER, design.height - SHOULDER
    feet = [Vec(x, design.side - 1.4 * SHOULDER, base) for x, _ in design.pillars]
    heads = [Vec(x, design.side - 0.2, eaves) for _, x in design.pillars]
    for bay, ((foot, next_foot), (head, next_head)) in enumerate(zip(pairwise(feet), pairwise(heads))):
        outline = [foot, next_foot, next_head, head]
        panel = framed(outline, 0.04, paint, GLASS) if bay < design.glazed_bays else polygon(outline, paint)
        yield panel.on_both_sides()
    yield framed([feet[0].mirrored(), feet[0], heads[0], heads[0].mirrored()], 0.05, paint, GLASS)
    yield framed([feet[-1], feet[-1].mirrored(), heads[-1].mirrored(), heads[-1]], 0.09, paint, GLASS)

    crown = arched_over([Vec(heads[0].x - 0.22, heads[0].y - 0.14, design.height),
                         Vec(heads[-1].x + 0.16, heads[0].y - 0.14, design.height)])
    slopes = skin([arched_over([heads[0], heads[-1]]), crown], lambda band, side: paint, Shading.SMOOTH)
    yield Mesh(((*slopes.faces(), tiled_face(crown, paint)),))


def _plates(design: Design) -> Iterator[Mesh]:
    x = design.length / 2
    plate = picture(upright(Vec(x, -0.26, 0.4), Vec(x, 0.26, 0.4), 0.12), PLATE)
    yield plate
    yield plate.placed(Vec(0, 0, 0.04), math.pi)


def _doors(design: Design) -> Mesh:
    """The two left-hand doors' handles, and their shut lines unless a wheel arch is in the way."""
    parts = []
    for x, _ in design.pillars[1:3]:
        y = design.side + PROUD / 2
        if abs(x - design.axles[1]) > 1.4 * design.wheel_radius:
            parts.append(polygon(upright(Vec(x + 0.006, y, SKIRT_TOP), Vec(x - 0.006, y, SKIRT_TOP),
                                         design.waist - SKIRT_TOP), TRIM))
        handle = max(x, design.axles[1] + 0.1) + 0.1
        parts.append(box((handle, handle + 0.16), (design.side - PROUD, design.side + PROUD),
                         (design.waist - 0.11, design.waist - 0.08), TRIM))
    return join(parts)


def _wheel(design: Design) -> Mesh:
    """The left wheel of an axle at x = 0, in its arch."""
    radius, tread, sides = design.wheel_radius, 0.2, 16  # a multiple of four sides puts a corner on the ground
    tyre = lathe([(radius, -tread), (radius, 0)], TYRE, sides, top=WHEEL_TRIM)
    tyre = tyre.with_uvs(lambda point: (0.5 + point.x / (2 * radius), 0.5 + point.y / (2 * radius)))
    reach = radius + 0.055
    curve = [Vec(reach * math.cos(angle), design.side, radius + reach * math.sin(angle))
             for angle in (math.pi * step / 7 for step in range(8))]
    arch = prism([Vec(reach, design.side, SILL), *curve, Vec(-reach, design.side, SILL)], Y * PROUD, TRIM)
    return tyre.aimed(Vec(0, design.width / 2, radius), Y) + arch
