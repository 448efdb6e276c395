"""What Env and VectorEnv share: some simulations of one scenario, stepped together, with their rewards."""
from __future__ import annotations

from typing import Any, Callable, Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._simulation import Simulation, Source
from ._core import Batch
from .policy import GOAL, Floats, Interface, usual_sensors

Reward = Callable[[Simulation], float]

# The columns of the measures, as in simulator/apps/python/batch_binding.cpp.
PROGRESS, CONTACTS, VERDICT, HAS_SUCCEEDED, IS_TERMINATED, IS_TRUNCATED, GOAL_X, GOAL_Y = range(8)
VERDICT_REWARD = 10
CONTACT_COST = 1


class Episodes:
    def __init__(self, scenario: Source, count: int, reward: Reward | None, sensors: Iterable[str] | None, agent: str,
                 threads: int, options: Mapping[str, Any]) -> None:
        if count < 1:
            raise InputError(f"count is {count}; give 1 or more")
        if reward is not None and not callable(reward):
            raise TypeError("reward must be a function that takes the simulation and returns a number")
        if threads < 0:
            raise InputError(f"threads is {threads}; give 1 or more")
        if "manual" in options:
            raise InputError("an environment makes its own robot manual; name that with `agent`")
        first = Simulation(scenario, manual=[agent], **options)
        others = {**options, "share": first}
        self.simulations = [first, *(Simulation(scenario, manual=[agent], **others) for _ in range(count - 1))]
        cores = [simulation._core for simulation in self.simulations]
        robot = first.robot()
        self.period = robot.period
        self._length = max(robot.description.max_x - robot.description.min_x, 0.01)
        self._reward = reward

        self._measures = np.zeros((count, GOAL_Y + 1))
        Batch(cores[:1], [], 1).advance({0: first.seed}, np.zeros((1, 0)), np.zeros((1, 0)), self._measures[:1])
        has_goal = not np.isnan(self._measures[0, GOAL_X])
        self.interface = Interface(robot, usual_sensors(robot) + [GOAL] * has_goal if sensors is None else sensors)
        if self.interface.has_goal and not has_goal:
            raise InputError("there is no goal to observe; give the robot a task `reach` with `hand_goal: odometry`")
        if self.interface.action_size == 0:
            raise InputError("this robot has no wheels, servos or driven joints to act with; choose another")
        self._batch = Batch(cores, self.interface.places, threads)
        self._readings = np.zeros((count, self.interface.value_count))
        first._robots.clear()

    def start(self, seeds: Mapping[int, int]) -> Any:
        """`seeds` has one for each."""
        return self._advance(seeds, np.zeros((len(seeds), 0)))

    def step(self, actions: ArrayLike, seeds: Mapping[int, int]
             ) -> tuple[Any, Floats, NDArray[np.bool_], NDArray[np.bool_]]:
        """Those that have a seed start again instead. Gives observations, rewards, terminations and truncations."""
        observations = self._advance(seeds, np.ascontiguousarray(self.interface.decode(actions)))
        now = self._measures
        terminated, truncated = now[:, IS_TERMINATED] != 0, now[:, IS_TRUNCATED] != 0
        if self._reward is None:
            rewards = (now[:, PROGRESS] / self._length - CONTACT_COST * now[:, CONTACTS]
                       + VERDICT_REWARD * now[:, VERDICT])
        else:
            rewards = np.array([0.0 if i in seeds else float(self._reward(simulation))
                                for i, simulation in enumerate(self.simulations)])
        return observations, rewards, terminated, truncated

    def successes(self) -> NDArray[np.bool_]:
        return np.asarray(self._measures[:, HAS_SUCCEEDED] != 0)

    def close(self) -> None:
        for simulation in self.simulations:
            simulation.close()

    def _advance(self, seeds: Mapping[int, int], commands: Floats) -> Any:
        self._batch.advance(seeds, commands, self._readings, self._measures)
        for simulation in self.simulations:
            if simulation._robots:  # a reward function may hold one
                simulation._follow()
        values = self.interface.encode(self._readings, self._measures[:, GOAL_X:])
        if not self.interface.cameras:
            return values
        images = [self.interface.images(simulation.robot()) for simulation in self.simulations]
        return self.interface.joined(values, {name: np.stack([own[name] for own in images]) for name in images[0]})
