"""Log odds: a beam makes the cells on its way more free, and the one at its end more occupied."""
import numpy as np
import starter
from numpy.typing import NDArray


class Controller(starter.Controller):
    free, occupied = -0.4, 0.9  # log odds, for one scan

    def add(self, x: NDArray[np.float64], y: NDArray[np.float64], odds: float) -> None:
        """Once to each cell that holds any of these points."""
        row, column = self.odds.cell_at(x, y)
        inside = self.odds.contains(row, column)
        self.odds.cells[row[inside], column[inside]] += odds

    def add_scan(self, x: float, y: float, angles: NDArray[np.float64], ranges: NDArray[np.float64]) -> None:
        along = np.arange(0, 4.9, 0.08)
        beam, place = np.nonzero(along < ranges[:, None] - 0.12)
        self.add(x + along[place] * np.cos(angles[beam]), y + along[place] * np.sin(angles[beam]), self.free)
        hit = np.isfinite(ranges)
        self.add(x + ranges[hit] * np.cos(angles[hit]), y + ranges[hit] * np.sin(angles[hit]), self.occupied)
