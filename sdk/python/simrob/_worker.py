"""Runs one Python file for the host, with a private copy for each robot."""
from __future__ import annotations

import contextlib
import faulthandler
import os
import random
import signal
import sys
import traceback
from types import FrameType

from . import _wire
from ._robot import Robot, Status
from ._script import Script, Step

SDK_FOLDER = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
MOST_FRAMES = 12


def describe_frames(frames: traceback.StackSummary) -> str:
    """As Python prints them, without the SDK's own."""
    own = [frame for frame in frames if not frame.filename.startswith("<frozen ")
           and not os.path.realpath(frame.filename).startswith(SDK_FOLDER + os.sep)]
    lines = "".join(traceback.format_list(own[-MOST_FRAMES:])).rstrip()
    return f"\nTraceback (most recent call last):\n{lines}" if own else ""


def failure(cause: str, places: str) -> bytes:
    return _wire.message(_wire.FAILED, _wire.text(cause), _wire.text(places), _wire.items([]))


def describe_exception(error: BaseException) -> bytes:
    places = describe_frames(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SystemExit):
        return failure(f"it called exit({error.code}). To end its run, return simrob.Status.DONE from step", places)
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    if isinstance(error, SyntaxError):
        places += "\n" + "".join(traceback.format_exception_only(type(error), error)[:-1]).rstrip()
    if isinstance(error, ModuleNotFoundError):
        return failure(f"{name}: {error}. Install it for {sys.executable}, or activate your virtual environment",
                       places)
    return failure(f"{name}: {error}" if str(error) else name, places)


class Seat:
    def __init__(self, script: Script, setup: _wire.Message) -> None:
        self.script = script
        self.robot = Robot(setup)
        self.step: Step | None = None  # created in the first step, so that __init__ too can read the sensors

    def decide(self, request: _wire.Message) -> bytes:
        robot = self.robot
        robot._time = request.real()
        robot._samples = request.items(lambda m: (m.reals(m.whole()), m.real(), m.whole()))
        robot._command, robot._report, robot._actuations = None, None, []
        if self.step is None:
            self.step = self.script.create(robot)
        status = self.step(robot)
        if status is not None and not isinstance(status, Status):
            raise TypeError(f"step returned {status!r:.60}; return None or a simrob.Status, and send commands with "
                            "Send_Command")
        return _wire.message(_wire.DECIDED, _wire.whole(status or Status.RUNNING), _wire.optional(robot._command),
                             _wire.optional(robot._report), _wire.items(robot._actuations))


class Worker:
    def __init__(self) -> None:
        self.requests = open(_wire.REQUEST_DESCRIPTOR, "rb")
        self.replies = open(_wire.REPLY_DESCRIPTOR, "wb")
        self.path = ""
        self.source = b""
        self.unused_copy: Script | None = None
        self.seats: list[Seat] = []

    def serve(self) -> None:
        """Until the host closes its pipe."""
        for descriptor in (_wire.REQUEST_DESCRIPTOR, _wire.REPLY_DESCRIPTOR):
            os.set_inheritable(descriptor, False)
        faulthandler.enable()
        signal.signal(signal.SIGUSR1, self.say_where)
        reserve = [bytes(4_000_000)]  # room to report a MemoryError in
        while length := self.requests.read(8):
            request = _wire.Message(self.requests.read(int.from_bytes(length, sys.byteorder) - len(length)))
            try:
                reply = self.answer(request)
            except BaseException as error:
                reserve.clear()
                reply = describe_exception(error)
            self.send(reply)

    def send(self, reply: bytes) -> None:
        self.replies.write(reply)
        self.replies.flush()

    def say_where(self, _signal: int, frame: FrameType | None) -> None:
        """The host asks when the time is up. An exception would not do, since the student may catch it."""
        self.send(failure("", describe_frames(traceback.extract_stack(frame))))
        signal.pause()

    def answer(self, request: _wire.Message) -> bytes:
        if request.kind == _wire.STEP:
            return self.seats[request.whole()].decide(request)
        if request.kind == _wire.LOAD:
            return self.load(os.path.abspath(request.text()), request.blob())
        if request.kind == _wire.START:
            self.seats.append(Seat(self.unused_copy or Script(self.path, self.source), request))
            self.unused_copy = None
            seed_generators(self.seats[0].robot.seed)
        else:
            self.seats[request.whole()].step = None
        return _wire.message(_wire.READY)

    def load(self, path: str, source: bytes) -> bytes:
        with contextlib.suppress(ImportError):
            import numpy  # noqa: F401 (here, where there is time for it, and not in the first step)
        seed_generators(0)
        self.path, self.source = path, source
        sys.argv = [path]
        sys.path.insert(0, os.path.dirname(path))
        self.unused_copy = Script(path, source)
        return _wire.message(_wire.DECLARED, self.unused_copy.declaration())


def seed_generators(seed: int) -> None:
    """So that a run repeats even if the controller uses them unseeded."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed % 2**32)
