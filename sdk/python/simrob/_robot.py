"""One robot's link to the host."""
from __future__ import annotations

from array import array
from enum import IntEnum
from typing import TYPE_CHECKING

from . import _wire
from ._description import read_description, unknown_name
from ._report import StepReport, encode_report
from ._wire import Message

if TYPE_CHECKING:
    from ._grid import Grid


class Status(IntEnum):
    """What `step` returns; None means RUNNING. After the other two it is not called again, and the robot brakes."""
    RUNNING = 0
    DONE = 1
    GAVE_UP = 2


class Robot:
    def __init__(self, setup: Message) -> None:
        self.description = read_description(setup)
        self._params = dict(setup.items(lambda m: (m.text(), (m.reals(m.whole()), m.text()))))
        self.seed = setup.whole()  # for the controller's own random numbers
        self.period = setup.real()  # the mean time between steps
        self._sensor_places = {sensor.name: place for place, sensor in enumerate(self.description.sensors)}

        # Of the current step.
        self._time = 0.0
        self._samples: list[tuple[array[float], float, int]] = []
        self._images: dict[int, bytes] = {}  # by their sensors' places
        self._command: bytes | None = None
        self._report: StepReport | None = None
        self._actuations: list[bytes] = []

    @property
    def steers(self) -> bool:
        return "steer" in self.description.command_forms

    @property
    def moves_sideways(self) -> bool:
        return "move" in self.description.command_forms

    @property
    def width(self) -> float:
        return self.description.max_y - self.description.min_y

    def has(self, name: str) -> bool:
        """A parameter that is declared without a default may have no value."""
        return any(self._param(name))

    def number(self, name: str) -> float:
        return self._numbers(name, 1)[0]

    def number_or(self, name: str, fallback: float) -> float:
        return self.number(name) if self.has(name) else fallback

    def flag(self, name: str) -> bool:
        return self.number(name) != 0

    def text(self, name: str) -> str:
        return self._param(name)[1]

    def point(self, name: str) -> tuple[float, float, float]:
        x, y, z = self._numbers(name, 3)
        return x, y, z

    def points(self, name: str) -> list[tuple[float, float, float]]:
        numbers = self._param(name)[0]
        return list(zip(numbers[::3], numbers[1::3], numbers[2::3]))

    def map(self, name: str = "map") -> Grid:
        """Of a parameter of the type map. Its cells are 0 if free, 1 if occupied and -1 if unknown. Needs NumPy."""
        from ._grid import unpack_map
        return unpack_map(name, self._param(name)[0])

    def numbers(self, name: str) -> list[float]:
        """All that it holds, for a pose, places, numbers or a map."""
        return list(self._param(name)[0])

    def names(self, name: str) -> list[str]:
        """Of a list of names, or of places."""
        return self.text(name).split("\n")[:-1]

    def table(self, name: str) -> dict[str, list[float]]:
        """Its rows, in the order written."""
        numbers = iter(self.numbers(name))
        return {row: [next(numbers) for _ in range(int(next(numbers)))] for row in self.names(name)}

    def _take_decision(self, status: object) -> bytes:
        """All that it has been sent since the last call, with what its controller's step has returned."""
        if status is not None and not isinstance(status, Status):
            raise TypeError(f"step returned {status!r:.60}; return None or a simrob.Status, and send commands with "
                            "Send_Command")
        decision = _wire.message(_wire.DECIDED, _wire.whole(status or Status.RUNNING), _wire.optional(self._command),
                                 encode_report(self._report), _wire.items(self._actuations))
        self._command, self._report, self._actuations = None, None, []
        return decision

    def _param(self, name: str) -> tuple[array[float], str]:
        if name not in self._params:
            raise unknown_name("parameter", name, self._params)
        return self._params[name]

    def _numbers(self, name: str, count: int) -> array[float]:
        numbers = self._param(name)[0]
        if len(numbers) != count:
            raise ValueError(f"the parameter {name!r} has no value of that type")
        return numbers
