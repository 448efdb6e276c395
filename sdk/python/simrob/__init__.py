"""SimRob's controller interface for Python 3.8 and later.

A controller is a class with `step(self, robot)`, and optionally `__init__(self, robot)`; or just a function
`step(robot)`. Units are metres, seconds and radians; x is forward, y left and z up, so positive angles turn left.

`Simulation` and `simrob.gym` run simulations from your own program. Only they need the compiled part.
"""
from typing import TYPE_CHECKING, Any

from ._commands import Command, Send_Command, Send_Report, aim, arc, broadcast, call_lift, move, steer, turn, wheels
from ._description import Actuator, Description, Param, Sensor
from ._drawings import Drawing, ellipse, particles
from ._errors import ControllerError, Error, InputError, SystemFailure
from ._readings import Get_Sensors, Odometry, Reading, Sensors, Sign
from ._robot import Robot, Status
from ._system import reveal_library as _reveal_library

_reveal_library()

if TYPE_CHECKING:
    from . import gym as gym, parts as parts, policy as policy  # noqa: F401
    from ._core import SavedState as SavedState  # noqa: F401
    from ._grid import Grid as Grid  # noqa: F401
    from ._picture import Picture as Picture  # noqa: F401
    from ._simulation import Simulation as Simulation  # noqa: F401
else:
    def __getattr__(name: str) -> Any:
        from importlib import import_module
        if name in ("Picture", "SavedState", "Simulation"):
            return getattr(import_module("._simulation", __name__), name)
        if name == "Grid":  # it needs NumPy
            return import_module("._grid", __name__).Grid
        if name in ("gym", "parts", "policy"):
            return import_module("." + name, __name__)
        from difflib import get_close_matches
        known = {word.lower(): word for word in sorted(__all__)}
        hint = "".join(f"; did you mean {known[match]}?" for match in get_close_matches(name.lower(), known, 1, 0.75))
        raise AttributeError(f"module 'simrob' has no attribute {name!r}{hint}")

__all__ = ["Actuator", "Command", "ControllerError", "Description", "Drawing", "Error", "Get_Sensors", "InputError",
           "Odometry", "Param", "Reading", "Robot", "Send_Command", "Send_Report", "Sensor", "Sensors", "Sign",
           "Status", "SystemFailure", "aim", "arc", "broadcast", "call_lift", "ellipse", "move", "particles", "steer",
           "turn", "wheels"]
