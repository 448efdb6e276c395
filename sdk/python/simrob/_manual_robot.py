"""The Robot that a program drives in its own Simulation."""
from __future__ import annotations

import inspect
from array import array
from functools import partial
from typing import TYPE_CHECKING

from ._description import Param
from ._errors import InputError
from ._robot import Robot, Status
from ._wire import Message

if TYPE_CHECKING:
    from . import _core

_make_array = partial(array, "d")


def declared_by_caller(name: str) -> Param | None:
    """A controller declares its parameters in its module's PARAMS, so that is where to look when it asks for one."""
    frame = inspect.currentframe()
    while frame is not None:
        params = frame.f_globals.get("PARAMS")
        for param in params if isinstance(params, (list, tuple)) else ():
            if isinstance(param, Param) and param.name == name:
                return param
        frame = frame.f_back
    return None


class ManualRobot(Robot):
    def __init__(self, core: _core.Simulation, name: bytes) -> None:
        self._core = core
        self._name = name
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
            try:
                self._core.manual_name(self._name)
            except InputError:
                return
            Robot.__init__(self, self._setup())
        if self._index is not None:
            self._time, self._samples = self._core.samples(self._index, _make_array)

    def _param(self, name: str) -> tuple[array[float], str]:
        if name not in self._declared:
            self._declared[name] = declared_by_caller(name)
            self._params = Robot(self._setup())._params
        if name not in self._params:
            del self._declared[name]  # another caller may declare it
        return super()._param(name)
