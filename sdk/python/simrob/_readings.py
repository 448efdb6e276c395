"""Get_Sensors, and what it gives."""
from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any, Iterator, NamedTuple

from ._description import Sensor, unknown_name
from ._robot import Robot

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Reading:
    """A sensor's newest sample. As a sequence, or through numpy.asarray, it gives the values as measured: a range is
    inf if nothing echoes, -inf if something is too close and NaN if the sample is invalid."""

    def __init__(self, sensor: Sensor, values: array[float], time: float, count: int) -> None:
        self.sensor = sensor
        self.time = time  # when it was sampled
        self.count = count  # samples so far: unchanged if there is no new one
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[float]:
        return iter(self._values)

    def __getitem__(self, index: int) -> float:
        try:
            return self._values[index]
        except IndexError:
            raise IndexError(f"the reading {self.sensor.name!r} has {len(self)} values, counted from 0, "
                             f"and no value {index}") from None

    def __repr__(self) -> str:
        return f"Reading({self.sensor.name!r}, {self._values.tolist()})"

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[np.float64]:
        import numpy as np
        return np.array(self._values, dtype)

    @property
    def values(self) -> NDArray[np.float64]:
        """As measured. Needs NumPy."""
        return self.__array__()

    def range(self, beam: int = 0) -> float:
        """Within the sensor's limits, and so always finite. An invalid sample reads as the greatest range."""
        least, most = self._limits()
        value = self[beam]
        return max(value, least) if value < most else most

    def ranges(self) -> NDArray[np.float64]:
        """Every beam's `range`. Needs NumPy."""
        import numpy as np
        least, most = self._limits()
        return np.maximum(np.fmin(self.values, most), least)

    def bearings(self) -> NDArray[np.float64]:
        """Of every beam, about the sensor's z axis. Needs NumPy."""
        import numpy as np
        return np.asarray(self.sensor.first_beam + self.sensor.beam_step * (np.arange(len(self)) % self._beams()))

    def level_row(self) -> Reading:
        """Of a laser with several rows, only the one that is nearest to level. Any other reading stays as it is."""
        beams, properties = self._beams(), self.sensor.properties
        if len(self) <= beams:
            return self
        row = int(min(max(0.501 - properties["first_row"] / properties["row_step"], 0), properties["rows"] - 1))
        return Reading(self.sensor, self._values[row * beams:(row + 1) * beams], self.time, self.count)

    def _beams(self) -> int:
        return self.sensor.value_count // int(self.sensor.properties.get("rows", 1))

    def records(self, length: int) -> list[tuple[float, ...]]:
        """The values cut into records: of 3 for a landmark sensor, and of 1 + "size" for a radio."""
        return list(zip(*[iter(self._values)] * int(length)))

    def _limits(self) -> tuple[float, float]:
        if self.sensor.max_range == 0:
            raise ValueError(f"{self.sensor.name!r} measures no range; read its values with [i]")
        return self.sensor.min_range, self.sensor.max_range


class Odometry(NamedTuple):
    """Where the wheels say that the robot is. It starts at (0, 0, 0) and drifts. The yaw is not wrapped."""
    x: float
    y: float
    yaw: float
    speed: float
    turn_rate: float


class Sensors:
    """All readings, by name or by their place in Description.sensors."""

    def __init__(self, robot: Robot) -> None:
        self.time = robot._time
        self._samples = robot._samples
        self._sensors = robot.description.sensors
        self._places = robot._sensor_places

    def __len__(self) -> int:
        return len(self._samples)

    def __iter__(self) -> Iterator[Reading]:
        return (Reading(sensor, *sample) for sensor, sample in zip(self._sensors, self._samples))

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, key: str | int) -> Reading:
        place = self._places.get(key) if isinstance(key, str) else key
        if place is None:
            raise unknown_name("sensor", key, self._places)
        return Reading(self._sensors[place], *self._samples[place])

    def odometry(self) -> Odometry:
        return Odometry(*self["odometry"])


def Get_Sensors(robot: Robot) -> Sensors:
    """Every sensor's newest sample."""
    return Sensors(robot)
