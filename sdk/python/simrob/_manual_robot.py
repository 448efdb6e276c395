"""The Robot that a program drives in its own Simulation."""
from __future__ import annotations

import inspect
import os
from array import array
from functools import partial
from typing import TYPE_CHECKING, Callable, cast

from ._description import Param, unknown_name
from ._errors import InputError
from ._robot import Robot, Status
from ._wire import Message

if TYPE_CHECKING:
    from . import _core
    from ._grid import Grid

_make_array = cast("Callable[[bytes], array[float]]", partial(array, "d"))


def declared_by_caller(name: str) -> dict[str, Param]:
    """A controller declares its parameters in its module's PARAMS, so that is where to look when it asks for one."""
    frame = inspect.currentframe()
    while frame is not None:
        params = frame.f_globals.get("PARAMS")
        listed = params if isinstance(params, (list, tuple)) else ()
        declared = {param.name: param for param in listed if isinstance(param, Param)}
        if name in declared:
            return declared
        frame = frame.f_back
    return {}


class ManualRobot(Robot):
    def __init__(self, core: _core.Simulation, name: bytes, given_params: list[str]) -> None:
        self._core = core
        self._name = name
        self._given_params = given_params
        self._declared: dict[str, Param | None] = {}
        self._status: Status | None = None
        self._index: int | None = None  # among the robots, if the episode at hand has it
        self._episode_number = -1

    def _setup(self) -> Message:
        declared = [(param.name, param.type, "" if param.default is None else str(param.default))
                    for param in self._declared.values() if param is not None]
        self._index, setup = self._core.setup(self._name, declared)
        return Message(setup)

    def _follow(self) -> None:
        """Brings it up to date with its simulation."""
        if self._episode_number != self._core.episode_number:
            self._episode_number = self._core.episode_number
            self._status = self._index = None
            self._declared.clear()
            try:
                self._core.manual_name(self._name)
            except InputError:
                return
            Robot.__init__(self, self._setup())
        if self._index is not None:
            self._time, self._samples, self._images = self._core.samples(self._index, _make_array)

    def map(self, name: str = "map") -> Grid:
        """Only its type tells a map from any other text, so this declares it if the caller has not."""
        if self._declared.get(name) is None and name not in declared_by_caller(name):
            self._declared[name] = Param(name, "map")
            self._params = Robot(self._setup())._params
        return super().map(name)

    def _param(self, name: str) -> tuple[array[float], str]:
        if name not in self._declared:
            declared = declared_by_caller(name)
            for given in self._given_params if declared else ():
                robot, _, param = given.rpartition(".")
                if param not in declared and (os.fsencode(robot) == self._name if robot else self._index == 0):
                    raise InputError(f"params: {unknown_name('parameter', param, declared).args[0]}")
            self._declared[name] = declared.get(name)
            self._params = Robot(self._setup())._params
        if name not in self._params:
            del self._declared[name]  # another caller may declare it
        return super()._param(name)
