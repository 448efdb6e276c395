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
PROGRESS, CONTACTS, VERDICT, IS_OVER, IS_TIME_UP, GOAL_X, GOAL_Y = range(7)
VERDICT_REWARD = 10
CONTACT_COST = 1


class Episodes:
    def __init__(self, scenario: Source, count: int, reward: Reward | None, sensors: Iterable[str] | None, agent: str,
                 threads: int, options: Mapping[str, Any]) -> None:
        if count < 1:
            raise InputError(f"count is {count}; give 1 or more")
        if reward is not None and not callable(reward):
            raise TypeError("reward must be a function that takes the simulation and returns a number")
        first = Simulation(scenario, manual=[agent], **options)
        others = {**options, "share": first}
        self.simulations = [first, *(Simulation(scenario, manual=[agent], **others) for _ in range(count - 1))]
        cores = [simulation._core for simulation in self.simulations]
        robot = first.robot()
        self.period = robot.period
        self._length = max(robot.description.max_x - robot.description.min_x, 0.01)
        self._reward = reward

        self._measures = np.zeros((count, GOAL_Y + 1))
        self._goals = np.zeros((count, 2))
        Batch(cores[:1], [], 1).advance({0: first.seed}, np.zeros((1, 0)), np.zeros((1, 0)), self._measures[:1])
        has_goal = not np.isnan(self._measures[0, GOAL_X])
        self.interface = Interface(robot, usual_sensors(robot) + [GOAL] * has_goal if sensors is None else sensors)
        if self.interface.has_goal and not has_goal:
            raise InputError("there is no goal to observe; give the robot a task `reach` with `hand_goal: odometry`")
        if self.interface.action_size == 0:
            raise InputError("this robot has no wheels, servos or driven joints to act with; choose another")
        self._batch = Batch(cores, self.interface.places, threads)
        self._readings = np.zeros((count, self.interface.value_count))

    def start(self, seeds: Mapping[int, int]) -> NDArray[np.float32]:
        """`seeds` has one for each."""
        return self._advance(seeds, np.zeros((len(seeds), 0)))

    def step(self, actions: ArrayLike, seeds: Mapping[int, int]
             ) -> tuple[NDArray[np.float32], Floats, NDArray[np.bool_], NDArray[np.bool_]]:
        """Those that have a seed start again instead. Gives observations, rewards, terminations and truncations."""
        before = self._measures.copy()
        observations = self._advance(seeds, np.ascontiguousarray(self.interface.decode(actions)))
        now = self._measures
        is_over, is_time_up = now[:, IS_OVER] != 0, now[:, IS_TIME_UP] != 0
        if self._reward is None:
            gain = now - before
            # Running out of time is no failure of the last step.
            verdicts = np.where(is_time_up, np.maximum(gain[:, VERDICT], 0), gain[:, VERDICT])
            rewards = gain[:, PROGRESS] / self._length - CONTACT_COST * gain[:, CONTACTS] + VERDICT_REWARD * verdicts
        else:
            rewards = np.array([0.0 if i in seeds else float(self._reward(simulation))
                                for i, simulation in enumerate(self.simulations)])
        for started in seeds:
            rewards[started], is_over[started] = 0, False
        return observations, rewards, is_over & ~is_time_up, is_over & is_time_up

    def successes(self) -> NDArray[np.bool_]:
        return np.asarray(self._measures[:, VERDICT] > 0)

    def close(self) -> None:
        for simulation in self.simulations:
            simulation.close()

    def _advance(self, seeds: Mapping[int, int], commands: Floats) -> NDArray[np.float32]:
        self._batch.advance(seeds, commands, self._readings, self._measures)
        for started in seeds:
            self._goals[started] = self._measures[started, GOAL_X:]
        return self.interface.encode(self._readings, self._goals)
