"""Loads a student's file."""
from __future__ import annotations

import inspect
import sys
from types import ModuleType
from typing import Any, Callable

from . import _wire
from ._choice import find_controller
from ._description import Param
from ._robot import Robot
from ._subprocesses import MODULE_PREFIX

Step = Callable[[Robot], Any]


class Script:
    """Each is a private copy, so its global variables start fresh and are shared with no other robot."""

    copies = 0

    def __init__(self, path: str, source: bytes) -> None:
        Script.copies += 1
        self._module = ModuleType(f"{MODULE_PREFIX}{Script.copies}")
        self._module.__file__ = path
        sys.modules[self._module.__name__] = self._module  # dataclasses and pickle look there
        exec(compile(source, path, "exec", dont_inherit=True), vars(self._module))
        self._controller = find_controller(self._module)

    def declaration(self) -> bytes:
        params = getattr(self._module, "PARAMS", [])
        if not all(isinstance(param, Param) for param in params):
            raise TypeError('PARAMS must be a list like [simrob.Param("speed", "speed", "0.4", "How fast")]')
        summary = (self._module.__doc__ or "").strip().partition("\n")[0]
        return _wire.text(summary) + _wire.items(
            _wire.text(param.name) + _wire.text(param.type)
            + _wire.optional(None if param.default is None else _wire.text(str(param.default))) + _wire.text(param.help)
            for param in params)

    def create(self, robot: Robot) -> Step:
        step: Step = self._controller
        if inspect.isclass(self._controller):
            takes_robot = len(inspect.signature(self._controller).parameters) > 0
            controller_class: Any = self._controller
            step = (controller_class(robot) if takes_robot else controller_class()).step
        return step
