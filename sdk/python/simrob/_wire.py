"""The messages between the host and this worker, as runtime/control/plugin/wire.hpp defines them."""
from __future__ import annotations

import struct
from array import array
from typing import Callable, Iterable, TypeVar

Item = TypeVar("Item")

REQUEST_DESCRIPTOR, REPLY_DESCRIPTOR, OPEN_LOG_DESCRIPTOR = 3, 4, 5
OPEN_LOG_VARIABLE = "SIMROB_OPEN_LOG"
LOST_LINK_STATUS = 121
LOAD, START, STEP, FINISH, LOAD_JUDGE, JUDGE, DECLARED, READY, DECIDED, JUDGED, FAILED = range(11)
STEER, TURN, WHEELS, MOVE = range(4)  # the forms of command
PLACES, PARTICLES, ELLIPSES = range(3)  # what a drawing holds
FRAMES = ("robot", "odometry", "world")

_WHOLE = struct.Struct("=Q")
_REAL = struct.Struct("=d")


def whole(value: int) -> bytes:
    return _WHOLE.pack(value)


def real(value: float) -> bytes:
    return _REAL.pack(value)


def text(value: str) -> bytes:
    return blob(value.encode(errors="backslashreplace"))


def blob(value: bytes) -> bytes:
    return whole(len(value)) + value


def items(encoded: Iterable[bytes]) -> bytes:
    listed = list(encoded)
    return whole(len(listed)) + b"".join(listed)


def optional(encoded: bytes | None) -> bytes:
    return items([] if encoded is None else [encoded])


def message(kind: int, *fields: bytes) -> bytes:
    body = b"".join(fields)
    return whole(2 * _WHOLE.size + len(body)) + whole(kind) + body


class Message:
    """One that has arrived, without its length. Its fields are read in order."""

    def __init__(self, body: bytes) -> None:
        self._body = body
        self._place = 0
        self.kind = self.whole()

    def _take(self, size: int) -> bytes:
        self._place += size
        return self._body[self._place - size:self._place]

    def whole(self) -> int:
        value: int = _WHOLE.unpack(self._take(_WHOLE.size))[0]
        return value

    def real(self) -> float:
        value: float = _REAL.unpack(self._take(_REAL.size))[0]
        return value

    def reals(self, count: int) -> array[float]:
        return array("d", self._take(count * _REAL.size))

    def blob(self) -> bytes:
        return self._take(self.whole())

    def text(self) -> str:
        return self.blob().decode(errors="surrogateescape")

    def items(self, read: Callable[[Message], Item]) -> list[Item]:
        return [read(self) for _ in range(self.whole())]
