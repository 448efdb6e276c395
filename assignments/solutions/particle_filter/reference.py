"""Monte Carlo localisation with a likelihood field. It starts with many particles, all over the map."""
import numpy as np
import simrob
import starter
from simrob.parts import grid
from starter import Floats

PARAMS = starter.PARAMS
FIRST_COUNT, LAST_COUNT = 20_000, 300


class Controller(starter.Controller):
    def __init__(self, robot: simrob.Robot) -> None:
        super().__init__(robot)
        self.distances = grid.distances_to_walls(self.map)
        self.scatter()

    def scatter(self) -> None:
        rows, columns = self.random.choice(np.argwhere(self.map.cells == 0), FIRST_COUNT).T
        self.particles = np.c_[(*self.map.centre_of(rows, columns), self.random.uniform(-np.pi, np.pi, FIRST_COUNT))]

    def move(self, forward: float, turn: float) -> None:
        yaw = self.particles[:, 2] + turn / 2
        self.particles += np.c_[forward * np.cos(yaw), forward * np.sin(yaw), np.full(len(yaw), turn)]
        self.particles += self.random.normal(0, (0.015, 0.015, 0.025), self.particles.shape)

    def weigh(self, bearings: Floats, ranges: Floats) -> None:
        x, y, yaw = self.particles.T[:, :, None]
        angles = yaw + bearings[::2]
        misses = self.distances.at(x + ranges[::2] * np.cos(angles), y + ranges[::2] * np.sin(angles), outside=1)
        sigma = 0.3 if len(self.particles) > 3000 else 0.1  # while it searches, none is near the truth yet
        weights = np.prod(np.exp(-0.5 * (misses / sigma)**2) + 0.05, axis=1) ** 0.5
        count = max(int(0.7 * len(weights)), LAST_COUNT)
        picks = (np.arange(count) + self.random.random()) / count  # low-variance resampling
        self.particles = self.particles[np.searchsorted(np.cumsum(weights) / weights.sum(), picks)]

    def estimate(self) -> tuple[float, float, float]:
        x, y, yaw = self.particles.T
        return float(np.median(x)), float(np.median(y)), float(np.angle(np.exp(1j * yaw).sum()))
