"""Keeps its right hand on the wall, and so goes round an island for ever."""
import starter
from starter import STEPS, Cell

PARAMS = starter.PARAMS


class Controller(starter.Controller):
    side = 0

    def choose(self, cell: Cell, open_cells: list[Cell]) -> Cell:
        self.side -= 1
        while (ahead := (cell[0] + STEPS[self.side % 4][0], cell[1] + STEPS[self.side % 4][1])) not in open_cells:
            self.side += 1
        return ahead
