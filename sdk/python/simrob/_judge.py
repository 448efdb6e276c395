"""Runs a lecturer's `judge(truth)`, for the task `script`."""
from __future__ import annotations

import json
import numbers
import os
import sys
from types import ModuleType
from typing import Any, Mapping

from . import _wire
from ._traceback import remember_source

EXAMPLE = 'None to go on, or a dictionary like {"success": True, "reason": "it stopped in time", "gap": 0.2}'


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool) or getattr(getattr(value, "dtype", None), "kind", "") == "b"  # or NumPy's


class Judge:
    def __init__(self, path: str, source: bytes, params: str) -> None:
        module = sys.modules["simrob_judge"] = ModuleType("simrob_judge")
        module.__file__ = path
        sys.argv = [path]
        sys.path.insert(0, os.path.dirname(path))
        remember_source(path, source)
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        if not callable(getattr(module, "judge", None)):
            raise LookupError("it has no function `judge`; define judge(truth)")
        self._judge = module.judge
        self._params = json.loads(params) or {}

    def ask(self, truth: str) -> bytes:
        ruling = self._judge(json.loads(truth), **self._params)
        if ruling is None:
            return _wire.message(_wire.JUDGED, _wire.optional(None))
        if not isinstance(ruling, Mapping) or not (_is_flag(ruling.get("success")) or ruling.get("success") in (0, 1)):
            raise TypeError(f"judge returned {ruling!r:.80}; return {EXAMPLE}")
        metrics = dict(ruling)
        success = bool(metrics.pop("success"))
        reason = str(metrics.pop("reason", "its judge passed it" if success else "its judge failed it"))
        for name, value in metrics.items():
            if value is not None and not isinstance(value, numbers.Real) and not _is_flag(value):
                raise TypeError(f"the metric {name!r} is {value!r:.60}; give a number. Words go in `reason`")
        encoded = (_wire.text(str(name)) + _wire.real(float("nan" if value is None else value))
                   for name, value in metrics.items())
        return _wire.message(_wire.JUDGED,
                             _wire.optional(_wire.whole(success) + _wire.text(reason) + _wire.items(encoded)))
