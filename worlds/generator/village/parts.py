"""Pieces of the village, and the names that they take in the file."""

from collections import defaultdict
from collections.abc import Iterable

from ..modelling.mesh import Mesh, join

Part = tuple[str, Mesh]  # a kind of place, such as "@house", or a group of scenery, such as "walls"

ONE_OF_A_KIND = ("@village", "@school", "@gym", "@plant", "@park")


def named(parts: Iterable[Part]) -> dict[str, Mesh]:
    """Numbers the places of each kind from 1, and joins each group of scenery into one object."""
    groups: defaultdict[str, list[Mesh]] = defaultdict(list)
    for kind, mesh in parts:
        groups[kind].append(mesh)
    objects = {}
    for kind, meshes in groups.items():
        if kind.startswith("@") and kind not in ONE_OF_A_KIND:
            objects.update({f"{kind}{number}": mesh for number, mesh in enumerate(meshes, 1)})
        else:
            objects[kind] = join(meshes)
    return objects
