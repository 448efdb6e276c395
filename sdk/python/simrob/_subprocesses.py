"""The processes that a controller starts with multiprocessing. To unpickle its functions, they must import its file."""
from __future__ import annotations

import gc
import os
import sys
import threading
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location

MODULE_PREFIX = "_simrob_controller_"  # and the number of the copy
PATH_VARIABLE = "SIMROB_CONTROLLER_FILE"


class ControllerFinder(MetaPathFinder):
    """Finds the one file under the module name of any robot's copy."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(MODULE_PREFIX):
            return None
        file = os.environ[PATH_VARIABLE]
        return spec_from_file_location(name, file, loader=SourceFileLoader(name, file))


def share_controller_file(path: str) -> None:
    """Call in the worker."""
    os.environ[PATH_VARIABLE] = path


def install_controller_finder() -> None:
    """Call in a process that the worker started."""
    sys.meta_path.append(ControllerFinder())


def may_start_processes(source: bytes) -> bool:
    """If so, robots cannot share a worker. It has one start method, and its pools look up modules at any time."""
    return b"multiprocessing" in source or b"ProcessPoolExecutor" in source


def finish_process_pools() -> None:
    """Shuts down every ProcessPoolExecutor, and waits also for those that were dropped and are shutting down."""
    module = sys.modules.get("concurrent.futures.process")
    if module is None:
        return
    for pool in [one for one in gc.get_objects() if isinstance(one, module.ProcessPoolExecutor)]:
        pool.shutdown()
    for thread in threading.enumerate():
        if type(thread).__module__ == module.__name__:
            thread.join()
