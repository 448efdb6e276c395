"""Flood fill: it takes the shortest way that the walls seen so far allow."""
import simrob
import starter
from starter import STEPS, Cell

PARAMS = starter.PARAMS
SIZE = 5  # cells


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + i, cell[1] + j) for i, j in STEPS if 0 <= cell[0] + i < SIZE and 0 <= cell[1] + j < SIZE]


class Controller(starter.Controller):
    def __init__(self, robot: simrob.Robot) -> None:
        super().__init__(robot)
        self.walls: set[frozenset[Cell]] = set()

    def choose(self, cell: Cell, open_cells: list[Cell]) -> Cell:
        self.walls |= {frozenset((cell, other)) for other in neighbours(cell) if other not in open_cells}
        steps = {self.goal: 0}
        queue = [self.goal]
        for here in queue:
            for other in neighbours(here):
                if other not in steps and frozenset((here, other)) not in self.walls:
                    steps[other] = steps[here] + 1
                    queue.append(other)
        return min(open_cells, key=lambda other: steps.get(other, SIZE**2))
