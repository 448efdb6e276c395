"""Tells a batch which files a controller opens, as runtime/platform/open_log.hpp describes."""
from __future__ import annotations

import os
import sys
from importlib.util import source_from_cache
from typing import Any

from . import _wire


def log_opened_files() -> None:
    if os.environ.pop(_wire.OPEN_LOG_VARIABLE, None) is None:
        return
    logged: set[bytes] = set()

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(arguments[0], int):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        if os.path.basename(os.path.dirname(path)) == "__pycache__" and path.endswith(".pyc"):
            path = source_from_cache(path)
        entry = (b"w" if arguments[2] & (os.O_WRONLY | os.O_RDWR) else b"r") + os.fsencode(path) + b"\0"
        if entry not in logged:
            logged.add(entry)
            os.write(_wire.OPEN_LOG_DESCRIPTOR, entry)

    sys.addaudithook(note)
