"""The parts that C++ controllers can link: `grid`, `filter` and `planner`. They need NumPy.

    from simrob.parts import planner
"""
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import filter as filter, grid as grid, planner as planner  # noqa: F401
else:
    def __getattr__(name: str) -> Any:
        if name in ("filter", "grid", "planner"):
            return import_module("." + name, __name__)
        raise AttributeError(f"module 'simrob.parts' has no attribute {name!r}")
