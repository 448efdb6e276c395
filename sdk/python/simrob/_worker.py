"""Runs one Python file for the host, with a private copy for each robot."""
from __future__ import annotations

import atexit
import contextlib
import faulthandler
import gc
import io
import os
import sys
import threading
import traceback
from types import FrameType
from typing import TYPE_CHECKING

from . import _wire
from ._choice import UnclearController
from ._open_log import log_opened_files
from ._robot import Robot
from ._script import Script, Step
from ._subprocesses import finish_process_pools, may_start_processes, share_controller_file
from ._surroundings import Surroundings, warn_of_hidden_files
from ._system import answer_request_for_stack, print_in_utf8
from ._traceback import describe_frames, describe_syntax_error, remember_source

if TYPE_CHECKING:
    from ._judge import Judge


def failure(cause: str, places: str, is_of_setup: bool = False) -> bytes:
    return _wire.message(_wire.FAILED, _wire.text(cause), _wire.text(places), _wire.items([]), _wire.whole(is_of_setup))


def describe_exception(error: BaseException) -> bytes:
    places = describe_frames(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SystemExit):
        return failure(f"it called exit({error.code}). To end its run, return simrob.Status.DONE from step, or a "
                       "verdict from a judge", places)
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    if isinstance(error, SyntaxError):
        places += describe_syntax_error(error)
    if isinstance(error, ModuleNotFoundError):
        return failure(f"{name}: {error}. Activate your virtual environment, or install the package: in a terminal, "
                       f"type `{sys.executable} -m pip install` and its name", places, is_of_setup=True)
    if isinstance(error, UnclearController):
        return failure(str(error), "", is_of_setup=True)
    if name == "BdbQuit" or (name == "EOFError" and "reading a line" in str(error)):
        return failure("it waited for the keyboard, with input() or breakpoint(); add --in-process", places)
    return failure(f"{name}: {error}" if str(error) else name, places)


class ControllerSlot:
    def __init__(self, robot: Robot, surroundings: Surroundings, script: Script) -> None:
        self.robot = robot
        self.surroundings = surroundings
        self.script = script
        self.step: Step | None = None  # created in the first step, so that __init__ too can read the sensors

    def decide(self, request: _wire.Message) -> bytes:
        self.surroundings.enter()
        robot = self.robot
        robot._time = request.real()
        robot._samples = request.items(lambda m: (m.reals(m.whole()), m.real(), m.whole()))
        robot._images = dict(request.items(lambda m: (m.whole(), m.items(_wire.Message.blob)[0])))
        if self.step is None:
            self.step = self.script.create(robot)
        return robot._take_decision(self.step(robot))

    def finish(self) -> None:
        self.surroundings.enter()
        self.step = None


class Worker:
    def __init__(self) -> None:
        self.requests = open(_wire.REQUEST_DESCRIPTOR, "rb")
        self.replies = open(_wire.REPLY_DESCRIPTOR, "wb")
        self.path = ""
        self.source = b""
        self.unused_copy: tuple[Surroundings, Script] | None = None
        self.slots: list[ControllerSlot] = []
        self.judge: Judge | None = None
        self.thread_errors: list[BaseException] = []

    def serve(self) -> None:
        """Until the host closes its pipe."""
        for descriptor in (_wire.REQUEST_DESCRIPTOR, _wire.REPLY_DESCRIPTOR):
            os.set_inheritable(descriptor, False)
        faulthandler.enable()
        print_in_utf8()
        answer_request_for_stack(self.say_where)
        threading.excepthook = self.note_thread_error
        reserve = [bytes(4_000_000)]  # room to report a MemoryError in
        while length := self.requests.read(8):
            request = _wire.Message(self.requests.read(int.from_bytes(length, sys.byteorder) - len(length)))
            try:
                reply = self.answer(request)
                if self.thread_errors:
                    raise self.thread_errors.pop()
            except BaseException as error:
                reserve.clear()
                reply = describe_exception(error)
            self.send(reply)
        end_despite_threads()

    def send(self, reply: bytes) -> None:
        try:
            self.replies.write(reply)
            self.replies.flush()
        except OSError:
            os._exit(_wire.LOST_LINK_STATUS)

    def say_where(self, frame: FrameType | None) -> None:
        """The host asks when the time is up. An exception would not do, since the student may catch it."""
        self.send(failure("", describe_frames(traceback.extract_stack(frame))))

    def note_thread_error(self, report: threading.ExceptHookArgs) -> None:
        if report.exc_value is not None and not isinstance(report.exc_value, SystemExit):
            self.thread_errors.append(report.exc_value)

    def answer(self, request: _wire.Message) -> bytes:
        if request.kind == _wire.STEP:
            return self.slots[request.whole()].decide(request)
        if request.kind == _wire.LOAD:
            return self.load(os.path.abspath(request.text()), request.blob(), request.whole())
        if request.kind == _wire.JUDGE and self.judge is not None:
            return self.judge.ask(request.text())
        if request.kind == _wire.LOAD_JUDGE:
            from ._judge import Judge
            log_opened_files()
            self.judge = Judge(request.text(), request.blob(), request.text())
        elif request.kind == _wire.START:
            robot = Robot(request)
            self.slots.append(ControllerSlot(robot, *(self.unused_copy or self.make_copy(robot.seed))))
            self.unused_copy = None
        else:
            self.slots[request.whole()].finish()
        return _wire.message(_wire.READY)

    def make_copy(self, seed: int) -> tuple[Surroundings, Script]:
        return Surroundings(self.path, seed), Script(self.path, self.source)

    def load(self, path: str, source: bytes, first_seed: int) -> bytes:
        warn_of_hidden_files(path)
        with contextlib.suppress(ImportError):
            import numpy  # noqa: F401 (here, where there is time for it, and not in the first step)
        self.path, self.source = path, source
        remember_source(path, source)
        share_controller_file(path)
        log_opened_files()
        sys.argv = [path]
        sys.path.insert(0, os.path.dirname(path))
        self.unused_copy = self.make_copy(first_seed)
        surroundings, script = self.unused_copy
        needs_own_process = any(map(may_start_processes, [source, *surroundings.own_sources()]))
        return _wire.message(_wire.DECLARED, script.declaration(), _wire.whole(needs_own_process))


def end_despite_threads() -> None:
    """Python would wait for them to end, and a controller's threads seldom do."""
    if all(thread.daemon or thread is threading.current_thread() for thread in threading.enumerate()):
        return
    finish_process_pools()  # the exit functions would wait for their processes for ever
    atexit._run_exitfuncs()
    for file in gc.get_objects():
        if isinstance(file, (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            with contextlib.suppress(OSError, ValueError):
                file.flush()
    os._exit(0)
