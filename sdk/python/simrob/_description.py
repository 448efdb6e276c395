"""What a controller is told when it is created. The fields are those of controller.h, which explains them."""
from __future__ import annotations

import difflib
import itertools
from dataclasses import dataclass
from typing import Iterable

from . import _wire
from ._wire import Message


def abbreviated(names: Iterable[str]) -> str:
    """A list in which a long series of numbered names is one item, as in "sonar_0 to sonar_15, scan"."""
    def series_of(item: tuple[int, str]) -> tuple[str, int]:
        place, name = item
        stem = name.rstrip("0123456789")
        return stem, int(name[len(stem):] or 0) - place

    items: list[str] = []
    for _, group in itertools.groupby(enumerate(names), series_of):
        series = [name for _, name in group]
        items += series if len(series) < 4 else [f"{series[0]} to {series[-1]}"]
    return ", ".join(items)


def unknown_name(noun: str, word: object, known: Iterable[str]) -> LookupError:
    names = list(known)
    hint = "".join(f"; did you mean {match}?" for match in difflib.get_close_matches(str(word), names, 1)) or "."
    return LookupError(f"unknown {noun} {word!r}{hint} Known: {abbreviated(names) or 'none'}")


@dataclass(frozen=True)
class Param:
    """An item of a controller's PARAMS. The default is written as a user would write it, such as "25cm"."""
    name: str
    type: str
    default: str | float | None = None
    help: str = ""


@dataclass(frozen=True)
class Sensor:
    name: str
    kind: str
    link: str
    value_count: int
    x: float
    y: float
    z: float
    yaw: float
    pitch: float
    roll: float
    rate: float
    min_range: float
    max_range: float  # 0 unless its values are ranges
    field_of_view: float
    first_beam: float
    beam_step: float
    sigma: float
    properties: dict[str, float]
    width: int = 0  # of a camera's image
    height: int = 0
    channels: int = 0
    _has_floats: bool = False


@dataclass(frozen=True)
class Actuator:
    name: str
    kind: str
    value_count: int
    least: float
    most: float
    max_rate: float


@dataclass(frozen=True)
class Description:
    drive: str
    command_forms: list[str]  # of "steer", "turn", "wheels" and "move"
    wheel_count: int
    wheel_radius: float
    track: float
    wheelbase: float
    max_speed: float
    max_turn_rate: float
    max_accel: float
    max_steer: float
    max_steer_rate: float
    speed_noise: float
    steer_noise: float
    track_factor: float
    min_x: float
    max_x: float
    min_y: float
    max_y: float
    swing_radius: float
    height: float
    sensors: list[Sensor]
    actuators: list[Actuator]


FORM_NAMES = {_wire.STEER: "steer", _wire.TURN: "turn", _wire.WHEELS: "wheels", _wire.MOVE: "move"}


def _read_sensor(m: Message) -> Sensor:
    return Sensor(m.text(), m.text(), m.text(), m.whole(), *m.reals(13),  # type: ignore[call-arg, arg-type]
                  dict(m.items(lambda m: (m.text(), m.real()))), m.whole(), m.whole(), m.whole(), bool(m.whole()))


def _read_actuator(m: Message) -> Actuator:
    return Actuator(m.text(), m.text(), m.whole(), m.real(), m.real(), m.real())


def read_description(m: Message) -> Description:
    return Description(m.text(), m.items(lambda m: FORM_NAMES[m.whole()]), m.whole(),
                       *m.reals(17),  # type: ignore[call-arg, arg-type]
                       m.items(_read_sensor), m.items(_read_actuator))
