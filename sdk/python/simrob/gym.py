"""Gymnasium environments from any scenario. docs/gymnasium.md describes the spaces and the rewards."""
from __future__ import annotations

from typing import Any, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._episodes import Episodes, Reward
from ._simulation import Simulation, Source, checked_seed
from .policy import Floats, Interface

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError(f"simrob.gym needs Gymnasium 1.1 or later ({error}); run: pip install gymnasium") from None

__all__ = ["Env", "VectorEnv"]

Observations = Any  # an array, or with cameras perhaps a dictionary of them
Flags = NDArray[np.bool_]


def _spaces(interface: Interface) -> tuple[gymnasium.spaces.Space[Any], gymnasium.spaces.Box]:
    box = gymnasium.spaces.Box
    images = {camera.name: box(0, 1, (camera.height, camera.width), np.float32) if camera._has_floats
              else box(0, 255, (camera.height, camera.width, camera.channels), np.uint8)
              for camera in interface.cameras}
    observed = interface.joined(box(interface.low, interface.high), images)
    return (gymnasium.spaces.Dict(observed) if isinstance(observed, dict) else observed,
            box(-1, 1, (interface.action_size,), np.float32))


def _first_of(observations: Observations) -> Observations:
    return {name: rows[0] for name, rows in observations.items()} if isinstance(observations, dict) else observations[0]


def _any_seed(generator: np.random.Generator) -> int:
    """Above those that people type, so that training never sees the episodes of a test."""
    return int(generator.integers(2**32, 2**63))


def _check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise ValueError(f"render_mode is {render_mode!r}; give 'rgb_array' or None")
    return render_mode


def _shaped(action: ArrayLike, shape: tuple[int, ...] | None) -> Floats:
    values = np.asarray(action, np.float64)
    if values.shape != shape:
        raise ValueError(f"the action space has the shape {shape}, and this action has the shape {values.shape}")
    return values


def _refuse_options(options: dict[str, Any] | None) -> None:
    if options:
        raise ValueError(f"reset takes no options, and got {', '.join(options)}")


class Env(gymnasium.Env[Observations, NDArray[np.float32]]):
    """One robot of a scenario learns: `agent`, or the first. Any others run their own controllers.

    `sensors` names what it observes. `reward` is given the Simulation after each step. `options` go to Simulation.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}

    def __init__(self, scenario: Source, *, reward: Reward | None = None, sensors: Iterable[str] | None = None,
                 agent: str = "", render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = _check_render_mode(render_mode)
        self._episodes = Episodes(scenario, 1, reward, sensors, agent, 1, options)
        self.simulation: Simulation = self._episodes.simulations[0]
        self.sensors = self._episodes.interface.sensors
        self.observation_space, self.action_space = _spaces(self._episodes.interface)
        self.metadata = {**self.metadata, "render_fps": 1 / self._episodes.period}
        self._has_started = False
        self._first_seed = options.get("seed")

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None
              ) -> tuple[Observations, dict[str, Any]]:
        """With a seed, it is the episode of `simrob run --seed`."""
        _refuse_options(options)
        if seed is None and not self._has_started:
            seed = self._first_seed
        super().reset(seed=None if seed is None else checked_seed(seed))
        observations = self._episodes.start({0: _any_seed(self.np_random) if seed is None else seed})
        self._has_started = True
        return _first_of(observations), {}

    def step(self, action: ArrayLike) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        if not self._has_started:
            raise gymnasium.error.ResetNeeded("call reset before the first step")
        actions = _shaped(action, self.action_space.shape)[np.newaxis]
        observations, rewards, terminated, truncated = self._episodes.step(actions, {})
        info = {"is_success": bool(self._episodes.successes()[0])} if terminated[0] or truncated[0] else {}
        return _first_of(observations), float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> Any:
        return np.asarray(self.simulation.picture()) if self.render_mode else None

    def close(self) -> None:
        self._episodes.close()


class VectorEnv(gymnasium.vector.VectorEnv[Observations, NDArray[np.float32], NDArray[Any]]):
    """`count` environments that step at once on all cores, or on `threads`. The rest is as for Env.

    One that has ended starts again in its next step, and ignores that step's action.
    """

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, scenario: Source, count: int, *, reward: Reward | None = None,
                 sensors: Iterable[str] | None = None, agent: str = "", threads: int = 0,
                 render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = _check_render_mode(render_mode)
        self._episodes = Episodes(scenario, count, reward, sensors, agent, threads, options)
        self.simulations = self._episodes.simulations
        self.sensors = self._episodes.interface.sensors
        self.num_envs = count
        self.single_observation_space, self.single_action_space = _spaces(self._episodes.interface)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self.metadata = {**self.metadata, "render_fps": 1 / self._episodes.period}
        self._generators = [np.random.default_rng() for _ in range(count)]
        self._ended: Flags | None = None
        self._first_seed = options.get("seed")

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
              ) -> tuple[Observations, dict[str, Any]]:
        """One seed gives the first environment that, and each next one the next. Each then goes as an Env would."""
        _refuse_options(options)
        if seed is None and self._ended is None:
            seed = self._first_seed
        given = list(seed) if isinstance(seed, Iterable) else [
            None if seed is None else seed + i for i in range(self.num_envs)]
        if len(given) != self.num_envs:
            raise ValueError(f"there are {len(given)} seeds for {self.num_envs} environments; give one for each")
        for i, own in enumerate(given):
            if own is not None:
                self._generators[i] = np.random.default_rng(checked_seed(own))
        observations = self._episodes.start({i: _any_seed(self._generators[i]) if own is None else own
                                             for i, own in enumerate(given)})
        self._ended = np.zeros(self.num_envs, bool)
        return observations, {}

    def step(self, actions: ArrayLike) -> tuple[Observations, Floats, Flags, Flags, dict[str, Any]]:
        if self._ended is None:
            raise gymnasium.error.ResetNeeded("call reset before the first step")
        seeds = {i: _any_seed(self._generators[i]) for i in np.flatnonzero(self._ended).tolist()}
        observations, rewards, terminated, truncated = self._episodes.step(_shaped(actions, self.action_space.shape),
                                                                           seeds)
        self._ended = ended = terminated | truncated
        info = {"is_success": self._episodes.successes() & ended, "_is_success": ended.copy()} if ended.any() else {}
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        return tuple(np.asarray(simulation.picture()) for simulation in self.simulations) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_episodes"):  # Gymnasium also closes one that could not be made
            self._episodes.close()


def _make_vector(num_envs: int, **options: Any) -> VectorEnv:
    return VectorEnv(count=num_envs, **options)


gymnasium.register("SimRob-v0", entry_point="simrob.gym:Env", vector_entry_point="simrob.gym:_make_vector")
