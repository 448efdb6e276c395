"""Encodes a model as an Autodesk 3DS file: metres, z up, master scale 1.

A file is a tree of chunks. Each is a 16-bit id, a 32-bit length that includes those six bytes, its data, and then its
children. Everything is little-endian.
"""

import struct
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

from .modelling.material import WHITE, Colour, Material, channels, shade
from .modelling.mesh import UV, Light, Mesh, Model, Patch
from .modelling.polygons import triangulate
from .modelling.vector import ORIGIN, Vec, X, Y, Z

FORMAT_VERSION = 3
MOST_ITEMS = 0xFFFF  # vertices or triangles in one object
SMOOTHING_GROUPS = 32
LONGEST_TEXTURE_STEM = 8
PHONG_SHADING = 3
ALL_EDGES_VISIBLE = 0b111
NO_PARENT = -1


class Id(IntEnum):
    VERSION = 0x0002
    FLOAT_COLOUR = 0x0010
    BYTE_COLOUR = 0x0011
    PERCENTAGE = 0x0030
    MASTER_SCALE = 0x0100
    EDITOR = 0x3D3D
    MESH_VERSION = 0x3D3E
    OBJECT = 0x4000
    TRIANGLE_MESH = 0x4100
    VERTICES = 0x4110
    FACES = 0x4120
    FACE_MATERIAL = 0x4130
    UVS = 0x4140
    SMOOTHING = 0x4150
    LOCAL_AXES = 0x4160
    LIGHT = 0x4600
    MAIN = 0x4D4D
    MATERIAL_NAME = 0xA000
    AMBIENT = 0xA010
    DIFFUSE = 0xA020
    SPECULAR = 0xA030
    SHININESS = 0xA040
    SHININESS_STRENGTH = 0xA041
    SHADING = 0xA100
    TEXTURE = 0xA200
    TEXTURE_FILE = 0xA300
    MATERIAL = 0xAFFF
    KEYFRAMER = 0xB000
    OBJECT_NODE = 0xB002
    LIGHT_NODE = 0xB005
    NODE_HEADER = 0xB010
    PIVOT = 0xB013
    POSITION_TRACK = 0xB020
    ROTATION_TRACK = 0xB021
    SCALE_TRACK = 0xB022
    NODE_ID = 0xB030


def encode(model: Model) -> bytes:
    materials = model.materials()
    _require_unique("material", [material.name for material in materials])
    _require_unique("object", [*model.objects, *(light.name for light in model.lights)])
    editor = chunk(Id.EDITOR,
                   chunk(Id.MESH_VERSION, struct.pack("<I", FORMAT_VERSION)),
                   chunk(Id.MASTER_SCALE, _floats(1)),
                   *map(_material, materials),
                   *(_object(name, mesh) for name, mesh in model.objects.items()),
                   *map(_light, model.lights))
    return chunk(Id.MAIN, chunk(Id.VERSION, struct.pack("<I", FORMAT_VERSION)), editor, _keyframer(model))


def chunk(identifier: Id, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return struct.pack("<HI", identifier, 6 + len(body)) + body


def smoothing_masks(patches: Sequence[Patch]) -> list[int]:
    """One group bit a patch, never shared by patches that touch.

    Readers blend the normals of faces that share a position and a group. A flat face needs a group too, because
    assimp smooths faces that have none.
    """
    taken_at: defaultdict[Vec, int] = defaultdict(int)
    masks = []
    for patch in patches:
        points = {point.snapped() for face in patch for point in face.points}
        taken = 0
        for point in points:
            taken |= taken_at[point]
        mask = ~taken & (taken + 1)  # the lowest clear bit
        if mask >> SMOOTHING_GROUPS:
            raise ValueError(f"the patch at {patch[0].points[0]} touches all {SMOOTHING_GROUPS} smoothing groups")
        for point in points:
            taken_at[point] |= mask
        masks.append(mask)
    return masks


def _require_unique(kind: str, names: list[str]) -> None:
    repeated = sorted({name for name in names if names.count(name) > 1})
    if repeated:
        raise ValueError(f"more than one {kind} is named {', '.join(repeated)}")


def _text(text: str) -> bytes:
    return text.encode("ascii") + b"\0"


def _floats(*values: float) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def _shorts(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}H", *values)


def _colour(colour: Colour) -> bytes:
    return chunk(Id.BYTE_COLOUR, bytes(channels(colour)))


def _percentage(fraction: float) -> bytes:
    return chunk(Id.PERCENTAGE, _shorts(round(100 * fraction)))


def _material(material: Material) -> bytes:
    parts = [chunk(Id.MATERIAL_NAME, _text(material.name)),
             chunk(Id.AMBIENT, _colour(material.colour)),
             chunk(Id.DIFFUSE, _colour(material.colour)),
             chunk(Id.SPECULAR, _colour(shade(WHITE, material.gloss - 1))),
             chunk(Id.SHININESS, _percentage(material.gloss)),  # assimp reads the percentage as the Phong exponent
             chunk(Id.SHININESS_STRENGTH, _percentage(1)),
             chunk(Id.SHADING, _shorts(PHONG_SHADING))]
    if material.texture:
        if len(material.texture.stem) > LONGEST_TEXTURE_STEM:
            raise ValueError(f"{material.texture.file_name} is not an 8.3 file name")
        parts.append(chunk(Id.TEXTURE, _percentage(1), chunk(Id.TEXTURE_FILE, _text(material.texture.file_name))))
    return chunk(Id.MATERIAL, *parts)


def _object(name: str, mesh: Mesh) -> bytes:
    index_of: dict[tuple[Vec, UV], int] = {}
    triangles: list[tuple[int, int, int]] = []
    masks: list[int] = []
    triangles_of: defaultdict[str, list[int]] = defaultdict(list)
    for patch, mask in zip(mesh.patches, smoothing_masks(mesh.patches)):
        for face in patch:
            indices = [index_of.setdefault((point.snapped(), (round(u, 5), round(v, 5))), len(index_of))
                       for point, (u, v) in zip(face.points, face.uvs)]
            for a, b, c in triangulate(face.points):
                triangles_of[face.material.name].append(len(triangles))
                triangles.append((indices[a], indices[b], indices[c]))
                masks.append(mask)
    if max(len(index_of), len(triangles)) > MOST_ITEMS:
        raise ValueError(f"object {name} has more than {MOST_ITEMS} vertices or triangles: split it")

    faces = chunk(Id.FACES, _shorts(len(triangles)),
                  *(_shorts(*triangle, ALL_EDGES_VISIBLE) for triangle in triangles),
                  *(chunk(Id.FACE_MATERIAL, _text(material), _shorts(len(members), *members))
                    for material, members in triangles_of.items()),
                  chunk(Id.SMOOTHING, struct.pack(f"<{len(masks)}I", *masks)))
    return chunk(Id.OBJECT, _text(name), chunk(
        Id.TRIANGLE_MESH,
        chunk(Id.VERTICES, _shorts(len(index_of)), *(_floats(*point) for point, _ in index_of)),
        chunk(Id.UVS, _shorts(len(index_of)), *(_floats(*uv) for _, uv in index_of)),
        chunk(Id.LOCAL_AXES, _floats(*X, *Y, *Z, *ORIGIN)),
        faces))


def _light(light: Light) -> bytes:
    colour = chunk(Id.FLOAT_COLOUR, _floats(*(channel / 255 for channel in channels(light.colour))))
    return chunk(Id.OBJECT, _text(light.name), chunk(Id.LIGHT, _floats(*light.at), colour))


def _keyframer(model: Model) -> bytes:
    """A motionless node for everything. Without one, assimp loses an object's name or the object itself."""
    at_rest = [chunk(Id.PIVOT, _floats(*ORIGIN)),
               _track(Id.POSITION_TRACK, *ORIGIN),
               _track(Id.ROTATION_TRACK, 0, *Z),  # angle, then axis
               _track(Id.SCALE_TRACK, 1, 1, 1)]
    nodes = [(Id.OBJECT_NODE, name, at_rest) for name in model.objects]
    nodes += [(Id.LIGHT_NODE, light.name, [_track(Id.POSITION_TRACK, *light.at)]) for light in model.lights]
    return chunk(Id.KEYFRAMER, *(
        chunk(kind, chunk(Id.NODE_ID, _shorts(number)),
              chunk(Id.NODE_HEADER, _text(name), struct.pack("<4xh", NO_PARENT)), *tracks)
        for number, (kind, name, tracks) in enumerate(nodes)))


def _track(identifier: Id, *value: float) -> bytes:
    """A track with one key. The zeroed bytes are its flags and reserve, then the key's frame and spline flags."""
    return chunk(identifier, struct.pack("<10xI6x", 1), _floats(*value))
