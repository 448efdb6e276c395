"""Draws a start, a reachable goal, and obstacles on the way between them, on a ROS map."""
import math
import random
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Point = complex
Mask = NDArray[np.bool_]

BOX_SIDE = 0.4
WALKER_RADIUS = 0.2


class Floor:
    """From a map that `simrob map` wrote."""

    def __init__(self, path: Path) -> None:
        self.cell, x, y = map(float, re.findall(r"resolution: (.*)\norigin: \[(.*), (.*), ", path.read_text())[0])
        free = np.asarray(Image.open(path.with_suffix(".pgm")))[::-1] > 250
        rows, columns = np.indices(free.shape)
        self.centres = (x + (columns + 0.5) * self.cell + 1j * (y + (rows + 0.5) * self.cell)).ravel()
        self.corner, self.width = complex(x, y), free.shape[1]
        self.room = self._room(free).ravel()

    def _room(self, free: Mask) -> NDArray[np.float64]:
        """From each cell to the nearest wall or edge, up to 3 m."""
        reach = round(3 / self.cell)
        squares = np.where(np.pad(free, reach), reach ** 2, 0)
        for axis in (0, 1):
            squares = np.min([np.roll(squares, shift, axis) + shift ** 2 for shift in range(-reach, reach + 1)], axis=0)
        room: NDArray[np.float64] = (np.sqrt(squares[reach:-reach, reach:-reach]) - 0.5) * self.cell
        return room

    def index(self, point: Point) -> int:
        cells = (point - self.corner) / self.cell
        return int(int(cells.imag) * self.width + int(cells.real))

    def distances(self, a: Point, b: Point) -> NDArray[np.float64]:
        """From each cell to a line."""
        along = np.clip(((self.centres - a) / (b - a)).real, 0, 1) if a != b else 0
        distances: NDArray[np.float64] = np.abs(self.centres - a - along * (b - a))
        return distances

    def way(self, passable: Mask, start: Point, goal: Point) -> list[Point]:
        """Of the fewest steps between neighbouring cells; empty if there is none."""
        moves = np.array([1, -1, self.width, -self.width, self.width + 1, self.width - 1, 1 - self.width,
                          -1 - self.width])
        unseen, steps = passable.copy(), np.full(passable.shape, len(passable))
        front, count, last = np.array([self.index(start)]), 0, self.index(goal)
        while len(front) and steps[last] > count:
            steps[front], unseen[front] = count, False
            front = np.unique(front[:, None] + moves)
            front, count = front[unseen[front]], count + 1
        cells = [last] if steps[last] <= count else []
        while cells and steps[cells[-1]] > 0:
            cells.append(cells[-1] + moves[np.argmin(steps[cells[-1] + moves])])
        return [complex(self.centres[cell]) for cell in reversed(cells)]


@dataclass
class Errand:
    """`passage` is the room that makes a way passable, and `berth` that around the start and the goal."""
    floor: Floor
    seed: int
    passage: float
    berth: float
    objects: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.random = random.Random(self.seed)
        self.passable = self.floor.room >= self.passage
        self.boxes: list[Point] = []
        spots = self.floor.centres[self.floor.room >= self.berth]
        self.way: list[Point] = []
        while not self.way:
            self.start, self.goal = (complex(spots[self.random.randrange(len(spots))]) for _ in range(2))
            if abs(self.goal - self.start) > 6 * self.berth:
                self.way = self.floor.way(self.passable, self.start, self.goal)
        self.yaw = self.random.uniform(-math.pi, math.pi)

    def add(self, boxes: int, walkers: int) -> None:
        """As many as there is room for."""
        for count, draw in ((boxes, self._box), (walkers, self._walker)):
            wanted = len(self.objects) + count
            for _ in range(60 * count):
                if len(self.objects) < wanted and (drawn := draw()):
                    self.objects.append(drawn)

    def _box(self) -> Optional[dict[str, Any]]:
        """Beside or on the shortest way, but so that some way is left."""
        at = self.random.choice(self.way) + complex(self.random.gauss(0, 0.2), self.random.gauss(0, 0.2))
        reach = BOX_SIDE / math.sqrt(2)
        if min(abs(at - end) for end in (self.start, self.goal)) < self.berth + reach or self._room_at(at) < reach:
            return None
        passable = self.passable & (self.floor.distances(at, at) > reach + self.passage)
        if not (way := self.floor.way(passable, self.start, self.goal)):
            return None
        self.passable, self.way = passable, way
        self.boxes.append(at)
        return {"box": [BOX_SIDE, BOX_SIDE, 0.6], "at": [at.real, at.imag, 0.3], "yaw": self.random.uniform(0, 1.5)}

    def _walker(self) -> Optional[dict[str, Any]]:
        """It paces a line of 2 to 6 m that meets the way, and heeds nobody. Either it crosses at 45 degrees or more,
        or there is a way past its whole line. It keeps 0.5 m from the start's berth."""
        place = self.random.randrange(len(self.way))
        middle, angle = self.way[place], self.random.uniform(0, 2 * math.pi)
        direction = complex(math.cos(angle), math.sin(angle))
        a, b = self._walk(middle, direction), self._walk(middle, -direction)
        distances = self.floor.distances(a, b)
        if abs(a - b) < 2 or distances[self.floor.index(self.start)] < self.berth + 0.5:
            return None
        along = self.way[min(place + 8, len(self.way) - 1)] - self.way[max(place - 8, 0)]
        crosses = abs((direction / along).imag) >= abs((direction / along).real)
        passable = self.passable & (distances > WALKER_RADIUS + self.passage)
        if not crosses and not self.floor.way(passable, self.start, self.goal):
            return None
        first = a + self.random.uniform(0.05, 0.95) * (b - a)
        return {"cylinder": {"radius": WALKER_RADIUS, "height": 1.7},
                "path": {"points": [[p.real, p.imag, 0.85] for p in (first, a, b)],
                         "speed": self.random.uniform(0.2, 0.6)}}

    def _room_at(self, point: Point) -> float:
        room: float = self.floor.room[self.floor.index(point)]
        return min([room] + [abs(point - box) - BOX_SIDE / math.sqrt(2) for box in self.boxes])

    def _walk(self, point: Point, direction: Point) -> Point:
        for _ in range(30):
            if self._room_at(point + 0.1 * direction) < WALKER_RADIUS + 0.05:
                break
            point += 0.1 * direction
        return point
