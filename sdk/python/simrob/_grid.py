"""Square cells on the floor, as a NumPy array."""
from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _wire
from ._drawings import encode_frame

MOST_CELLS = 16_000_000


@dataclass
class Grid:
    """`cells[row, column]`: row 0 is at the bottom, where y is least, and column 0 at the left.

    In a map, each cell is the chance that it is occupied, from 0 to 1; or -1 if that is unknown.
    """
    cells: NDArray[Any]
    cell_size: float
    origin: Sequence[float] = (0, 0, 0)  # x, y and perhaps yaw of the lower left corner
    frame: str = "world"  # or "odometry"

    def cell_at(self, x: ArrayLike, y: ArrayLike) -> tuple[Any, Any]:
        """The row and the column, which may lie outside. It takes numbers, or arrays of them."""
        left, bottom, yaw = self._corner()
        dx, dy = (np.asarray(x) - left) / self.cell_size, (np.asarray(y) - bottom) / self.cell_size
        cos, sin = math.cos(yaw), math.sin(yaw)
        return np.floor(cos * dy - sin * dx).astype(int), np.floor(cos * dx + sin * dy).astype(int)

    def centre_of(self, row: ArrayLike, column: ArrayLike) -> tuple[Any, Any]:
        """x and y."""
        left, bottom, yaw = self._corner()
        across, up = (np.asarray(column) + 0.5) * self.cell_size, (np.asarray(row) + 0.5) * self.cell_size
        cos, sin = math.cos(yaw), math.sin(yaw)
        return left + cos * across - sin * up, bottom + sin * across + cos * up

    def contains(self, row: ArrayLike, column: ArrayLike) -> Any:
        rows, columns = self.cells.shape
        return (np.asarray(row) >= 0) & (np.asarray(row) < rows) & (np.asarray(column) >= 0) & (
            np.asarray(column) < columns)

    def at(self, x: ArrayLike, y: ArrayLike, outside: float = -1) -> Any:
        """The value at each place."""
        row, column = self.cell_at(x, y)
        inside = self.contains(row, column)
        return np.where(inside, self.cells[row * inside, column * inside], outside)[()]

    def _corner(self) -> tuple[float, float, float]:
        if len(self.origin) not in (2, 3):
            raise ValueError(f"the grid's origin is {self.origin!r:.60}; give (x, y) or (x, y, yaw)")
        x, y, yaw = (*self.origin, 0)[:3]
        return float(x), float(y), float(yaw)

    def _checked_cells(self) -> NDArray[np.float64]:
        cells = np.asarray(self.cells, float)
        if cells.ndim != 2 or not 0 < cells.size <= MOST_CELLS:
            raise ValueError(f"the grid's cells have the shape {cells.shape}; give rows and columns, with at most "
                             "16 million cells in all")
        if not 1e-4 <= self.cell_size <= 1e3 or not math.isfinite(sum(self._corner())):
            raise ValueError("the grid needs a finite origin, and a cell size from 0.1 mm to 1 km")
        return cells


def unpack_map(name: str, numbers: Sequence[float]) -> Grid:
    runs = np.array(numbers[6:])
    if len(numbers) < 8 or len(runs) % 2 or runs[1::2].sum() != numbers[0] * numbers[1]:
        raise ValueError(f"the parameter {name!r} holds no map; declare it with the type map, and give it a file")
    cells = np.repeat(runs[::2].astype(np.int8), runs[1::2].astype(int)).reshape(int(numbers[1]), int(numbers[0]))
    return Grid(cells, numbers[2], tuple(numbers[3:6]))


def encode_grid(grid: Grid) -> bytes:
    if not isinstance(grid, Grid):
        raise TypeError(f"grid is {grid!r:.60}; give simrob.Grid(cells, cell_size, origin)")
    chances = grid._checked_cells()
    if grid.frame == "robot":
        raise ValueError('a grid cannot move with the robot; give it the frame "world" or "odometry"')
    is_unknown = (chances == -1) | np.isnan(chances)
    chances = np.where(is_unknown, 0.5, chances)
    if not 0 <= chances.min() <= chances.max() <= 1:
        raise ValueError(f"the grid's cells have values from {chances.min():g} to {chances.max():g}; give "
                         "probabilities from 0 to 1, or -1 for unknown. For log odds L, use 1 - 1 / (1 + exp(L))")
    percent = np.rint(100 * chances).astype(np.uint8)
    rounded_to_half = percent == 50  # rounding must not change what a cell says
    percent[rounded_to_half] = 50 + np.sign(chances[rounded_to_half] - 0.5)
    percent[is_unknown] = 255
    rows, columns = percent.shape
    return (_wire.whole(columns) + _wire.whole(rows) + b"".join(map(_wire.real, (grid.cell_size, *grid._corner())))
            + encode_frame(grid.frame) + _wire.blob(percent.tobytes()))
