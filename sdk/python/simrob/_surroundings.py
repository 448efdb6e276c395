"""What the interpreter has only one of, and each robot needs its own of."""
from __future__ import annotations

import os
import random
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


class Surroundings:
    """The global random generators, and the modules that the student's file imports from its folder."""

    current: Surroundings | None = None

    def __init__(self, script_path: str, seed: int) -> None:
        self._script_path = script_path
        self._modules: dict[str, ModuleType] = {}
        self._module_count = 0  # in the interpreter, when ours were last sought
        self._states: list[Any] = []
        self.enter()
        random.seed(seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed % 2**32)

    def enter(self) -> None:
        if Surroundings.current is self:
            return
        if Surroundings.current is not None:
            Surroundings.current._leave()
        Surroundings.current = self
        sys.modules.update(self._modules)
        self._module_count = len(sys.modules)
        if self._states:
            random.setstate(self._states[0])
        if len(self._states) > 1:
            sys.modules["numpy"].random.set_state(self._states[1])

    def own_sources(self) -> list[bytes]:
        files = [getattr(module, "__file__", None) for module in self._own_modules().values()]
        return [Path(file).read_bytes() for file in files if file is not None]

    def _own_modules(self) -> dict[str, ModuleType]:
        return {name: module for name, module in list(sys.modules.items()) if self._is_own(name, module)}

    def _leave(self) -> None:
        self._states = [random.getstate()]
        if "numpy" in sys.modules:
            self._states.append(sys.modules["numpy"].random.get_state())
        if len(sys.modules) != self._module_count:
            self._modules = self._own_modules()
        for name in self._modules:
            sys.modules.pop(name, None)

    def _is_own(self, name: str, module: ModuleType) -> bool:
        top_name = name.partition(".")[0]
        top = os.path.join(os.path.dirname(self._script_path), top_name)
        names = getattr(module, "__dict__", {})
        file = names.get("__file__")
        if top_name == "simrob":
            return False
        if not isinstance(file, str):  # a package may be a bare folder
            return os.path.isdir(top) and any(folder.startswith(top) for folder in names.get("__path__", []))
        return file.endswith(".py") and (file == top + ".py" or file.startswith(top + os.sep))


def warn_of_hidden_files(script_path: str) -> None:
    folder = os.path.dirname(script_path)
    for name in sorted(sys.modules):
        file = os.path.join(folder, name + ".py")
        if file != script_path and name != "__main__" and os.path.isfile(file):
            print(f"warning: {file}: `import {name}` gives the library of that name, not this file; rename it",
                  file=sys.stderr)
