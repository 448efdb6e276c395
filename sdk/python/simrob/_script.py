"""Loads a student's file, and finds the controller in it."""
from __future__ import annotations

import inspect
import sys
from types import ModuleType
from typing import Any, Callable

from . import _wire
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
        self._class = self._find_class()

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
        if self._class is None:
            step: Step = self._module.step
        else:
            takes_robot = len(inspect.signature(self._class).parameters) > 0
            step = (self._class(robot) if takes_robot else self._class()).step
        return step

    def _find_class(self) -> Any:
        """None if the controller is a function."""
        names = vars(self._module)
        has_class = inspect.isclass(names.get("Controller")) and hasattr(names["Controller"], "step")
        if callable(names.get("step")):
            if has_class:
                raise LookupError("it has both a function `step` and a class Controller; rename the one that does "
                                  "not drive the robot")
            return None
        if has_class:
            return names["Controller"]
        classes = {value for value in names.values()
                   if inspect.isclass(value) and value.__module__ == self._module.__name__ and hasattr(value, "step")}
        leaves = [one for one in classes if not any(other is not one and issubclass(other, one) for other in classes)]
        if len(leaves) == 1:
            return leaves[0]
        if not leaves:
            raise LookupError("it has no `step`; define a class with step(self, robot), or a function step(robot)")
        raise LookupError(f"several classes have a `step` ({', '.join(sorted(one.__name__ for one in leaves))}); "
                          "name the one that drives the robot Controller")
