"""Send_Command and Send_Report. They check at once, so that a traceback shows the line at fault."""
from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Iterable, Mapping, Sequence

from . import _wire
from ._description import FORM_NAMES, unknown_name
from ._drawings import Drawing, encode_drawing
from ._report import StepReport
from ._robot import Robot

if TYPE_CHECKING:
    from ._grid import Grid


@dataclass(frozen=True)
class Command:
    """Made by the functions below."""
    form: int | None = None
    speed: float = 0
    steer: float = 0
    turn_rate: float = 0
    wheel_speeds: Sequence[float] = ()
    actuator: str | None = None
    values: Sequence[float] = ()
    left: float = 0


def steer(speed: float, angle: float) -> Command:
    """For a robot that steers like a car."""
    return Command(_wire.STEER, speed, steer=angle)


def turn(speed: float, turn_rate: float) -> Command:
    """For any wheeled robot but a car."""
    return Command(_wire.TURN, speed, turn_rate=turn_rate)


def move(forward: float, left: float, turn_rate: float) -> Command:
    """For a robot with mecanum or omni wheels. All is in its own frame."""
    return Command(_wire.MOVE, forward, turn_rate=turn_rate, left=left)


def wheels(left: float, right: float, *more: float) -> Command:
    """In rad/s: the left and the right side of any wheeled robot but a car, or else each of its wheels."""
    return Command(_wire.WHEELS, wheel_speeds=(left, right, *more))


def arc(robot: Robot, speed: float, curvature: float) -> Command:
    """For any robot: drive along a circle of radius 1 / curvature, to the left if that is positive."""
    if robot.steers:
        return steer(speed, math.atan(curvature * robot.description.wheelbase))
    return turn(speed, speed * curvature)


def aim(servo: str, angle: float, *more: float) -> Command:
    """Aims a servo or a joint, with a target for each of its axes. The drive keeps its last command."""
    return Command(actuator=servo, values=(angle, *more))


def broadcast(radio: str, message: Iterable[float]) -> Command:
    """Sends a message once, to all radios in range. The drive keeps its last command."""
    return Command(actuator=radio, values=tuple(message))


def call_lift(sensor: str, floor: int) -> Command:
    """Calls the nearest lift to a floor, of which the lowest is 0. The drive keeps its last command."""
    return Command(actuator=sensor, values=(floor,))


def _finite(value: float, field: str) -> bytes:
    try:
        if math.isfinite(value):
            return _wire.real(value)
    except TypeError:
        is_decimal_comma = isinstance(value, tuple) and len(value) == 2
        hint = ". In Python, write decimals with a point: 0.5, not 0,5" if is_decimal_comma else ""
        raise TypeError(f"the command's {field} is {value!r:.60}, not a number{hint}") from None
    raise ValueError(f"the command's {field} is {'NaN' if math.isnan(value) else 'infinite'}, not a finite number. "
                     "A sensor gives inf when nothing is in range, so read it with .range(). Check your divisions too")


def _all_finite(values: Sequence[float], field: str) -> bytes:
    return _wire.items(_finite(value, f"{field}[{index}]") for index, value in enumerate(values))


def Send_Command(robot: Robot, command: Command) -> None:
    """Holds until the next command for the same drive or servo."""
    if not isinstance(command, Command):
        raise TypeError(f"expected a command, such as simrob.turn(0.5, 0), and got {command!r:.60}")
    description = robot.description
    if command.form is not None:
        if FORM_NAMES[command.form] not in description.command_forms:
            raise ValueError(f"the {description.drive} drive cannot obey simrob.{FORM_NAMES[command.form]}; "
                             f"send simrob.{description.command_forms[0]} instead")
        robot._command = (_wire.whole(command.form) + _finite(command.speed, "speed") + _finite(command.steer, "steer")
                          + _finite(command.turn_rate, "turn_rate") + _finite(command.left, "sideways speed")
                          + _all_finite(command.wheel_speeds, "wheel_speeds"))
    if command.actuator is not None:
        names = [actuator.name for actuator in description.actuators]
        if command.actuator not in names:
            raise unknown_name("actuator", command.actuator, names)
        place = names.index(command.actuator)
        most = description.actuators[place].value_count
        if not 1 <= len(command.values) <= most:
            raise ValueError(f"it sent {len(command.values)} values to {command.actuator!r}; send from 1 to {most}")
        robot._actuations.append(_wire.whole(place) + _all_finite(command.values, command.actuator))


def _unit_of(name: str, units: Mapping[str, str] | str) -> str:
    unit = units.get(name, "") if hasattr(units, "get") else units
    if not isinstance(unit, str):
        raise TypeError('give units as text, as in units="m" or units={"gap": "m", "heading": "rad"}')
    return unit


def Send_Report(robot: Robot, state: str = "", values: Mapping[str, float] | None = None,
                drawings: Iterable[Drawing] | Drawing = (), grid: Grid | None = None,
                units: Mapping[str, str] | str | None = None) -> None:
    """Tells the window, the records and some tasks what the controller is thinking. The reports of one step add up.
    A grid lasts until another replaces it. `units` is the unit of all values, or a dictionary of units by name."""
    if values is not None and not hasattr(values, "items"):
        raise TypeError("a report's values are a dictionary; give drawings by name, as in drawings=[...]")
    encoded_values = {name: _wire.text(name) + _wire.real(float(value)) + _wire.text(_unit_of(name, units or ""))
                      for name, value in (values or {}).items()}
    encoded_drawings: dict[str, list[bytes]] = {}
    for drawing in [drawings] if isinstance(drawings, Drawing) else drawings:
        encoded = encode_drawing(drawing)
        encoded_drawings.setdefault(drawing.name, []).append(encoded)
    report = robot._report = robot._report or StepReport()
    report.state = str(state) or report.state
    report.values.update(encoded_values)
    report.drawings.update(encoded_drawings)
    if grid is not None:
        from ._grid import encode_grid
        report.grid = encode_grid(grid)
