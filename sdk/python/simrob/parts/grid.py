"""Distances and rays on a map. A cell counts as a wall unless its chance is from 0 to below 0.5."""
from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._grid import Grid
from ._library import Floats, Library, grid_numbers, rows_of

_LIBRARY = Library("grid")


class Distances(Grid):
    """Its cells hold metres to the nearest wall."""


def distances_to_walls(map: Grid) -> Distances:
    """How far each cell's centre is from the nearest wall, in metres. It is negative inside a wall."""
    distances = _LIBRARY.call("distances_to_walls", *grid_numbers(map))
    return Distances(distances.reshape(np.shape(map.cells)), map.cell_size, map.origin, map.frame)


def interpolate(distances: Grid, points: ArrayLike) -> Floats:
    """The distance at each (x, y), changing smoothly between the cells. It is 0 beyond the edges."""
    return _LIBRARY.call("interpolate", *grid_numbers(distances), rows_of(points, 2, "points"))


def cast_rays(distances: Distances, rays: ArrayLike, max_range: float) -> Floats:
    """How far each ray of (x, y, bearing) goes before it meets a wall. `distances` is from distances_to_walls."""
    if not isinstance(distances, Distances):
        raise TypeError("cast_rays needs the distances, not the map; give it distances_to_walls(map)")
    return _LIBRARY.call("cast_rays", *grid_numbers(distances), rows_of(rays, 3, "rays"),
                         rows_of(max_range, 1, "max_range"))
