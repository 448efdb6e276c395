"""A* over the cells that are far enough from the walls."""
import heapq
import math

import simrob
import starter
from simrob.parts import grid
from starter import Point

PARAMS = starter.PARAMS
CLEARANCE = 0.38  # m


class Controller(starter.Controller):
    moves = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if math.gcd(i, j) == 1]  # in 16 directions

    def plan(self, map: simrob.Grid, start: Point, goal: Point) -> list[Point]:
        is_free = (grid.distances_to_walls(map).cells > CLEARANCE).tolist()
        first, last = ((int(row), int(column)) for row, column in (map.cell_at(*start), map.cell_at(*goal)))
        came_from: dict[tuple[int, int], tuple[int, int]] = {}
        queue = [(0.0, 0.0, first, first)]
        while last not in came_from:
            _, cost, cell, before = heapq.heappop(queue)
            if cell in came_from:
                continue
            came_from[cell] = before
            for i, j in self.moves:
                other, further = (cell[0] + i, cell[1] + j), cost + math.hypot(i, j)
                if is_free[other[0]][other[1]] and other not in came_from:
                    heapq.heappush(queue, (further + math.dist(other, last), further, other, cell))
        cells = [last]
        while cells[-1] != first:
            cells.append(came_from[cells[-1]])
        return [map.centre_of(*cell) for cell in reversed(cells)]
