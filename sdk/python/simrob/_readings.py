"""Get_Sensors, and what it gives."""
from __future__ import annotations

from array import array
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Iterator, NamedTuple

from ._description import Sensor, unknown_name
from ._robot import Robot

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Reading:
    """A sensor's newest sample. As a sequence, or through numpy.asarray, it gives the values as measured: a range is
    inf if nothing echoes, -inf if something is too close and NaN if the sample is invalid."""

    def __init__(self, sensor: Sensor, values: array[float], time: float, count: int, image: bytes = b"") -> None:
        self.sensor = sensor
        self.time = time  # when it was sampled
        self.count = count  # samples so far: unchanged if there is no new one
        self._values = values
        self._image = image
        self._array: NDArray[Any] | None = None

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[float]:
        return iter(self._values)

    def __getitem__(self, index: int) -> float:
        try:
            return self._values[index]
        except (IndexError, TypeError) as error:
            if self._image:
                raise IndexError(f"{self.sensor.name!r} is a camera; use .image[row, column]") from None
            if isinstance(error, TypeError):
                raise
            raise IndexError(f"the reading {self.sensor.name!r} has {len(self)} values, and no value {index}. "
                             f"Use 0 to {len(self) - 1}") from None

    def __repr__(self) -> str:
        if self._image:
            return f"Reading({self.sensor.name!r}, an image of {self.sensor.width} x {self.sensor.height})"
        return f"Reading({self.sensor.name!r}, {self._values.tolist()})"

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        import numpy as np
        return np.array(self.image if self._image else self._values, dtype)

    @property
    def image(self) -> NDArray[Any]:
        """Of a camera, height x width x 3 bytes of red, green and blue. Of a depth camera, height x width floats, in
        metres along its axis. Row 0 is the top, and column 0 the left. You may draw on it. Needs NumPy."""
        import numpy as np
        if self._array is None:
            sensor = self.sensor
            if not self._image:
                raise ValueError(f"{sensor.name!r} is no camera; read its values with [i]")
            numbers = np.frombuffer(bytearray(self._image), np.float32 if sensor._has_floats else np.uint8)
            self._array = numbers.reshape((sensor.height, sensor.width, sensor.channels)[:2 + (sensor.channels > 1)])
        return self._array

    def camera_matrix(self) -> NDArray[np.float64]:
        """A camera's 3 x 3 matrix, as OpenCV takes it."""
        import numpy as np
        fx, fy, cx, cy = self._lens("fx", "fy", "cx", "cy")
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])

    def distortion(self) -> NDArray[np.float64]:
        """A camera's k1, k2, p1, p2 and k3, as OpenCV takes them."""
        import numpy as np
        return np.array(self._lens("k1", "k2", "p1", "p2", "k3"))

    def _lens(self, *names: str) -> list[float]:
        if "fx" not in self.sensor.properties:
            raise ValueError(f"{self.sensor.name!r} is no camera")
        return [self.sensor.properties[name] for name in names]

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
        """The values cut into records: of 3 for a landmark sensor, of 4 for signs, and of 1 + "size" for a radio."""
        return list(zip(*[iter(self._values)] * int(length)))

    def _limits(self) -> tuple[float, float]:
        if self.sensor.max_range == 0:
            raise ValueError(f"{self.sensor.name!r} measures no range; "
                             + ("use .image" if self._image else "read its values with [i]"))
        return self.sensor.min_range, self.sensor.max_range


class Sign(IntEnum):
    """The first value of each record of a sensor of the kind "signs". Then come its number, range and bearing."""
    RED = 1
    AMBER = 2
    GREEN = 3
    STOP = 4
    GIVE_WAY = 5
    NO_ENTRY = 6
    AHEAD = 7
    LEFT = 8
    RIGHT = 9
    SPEED_LIMIT = 10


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
        self._images = robot._images
        self._sensors = robot.description.sensors
        self._places = robot._sensor_places

    def __len__(self) -> int:
        return len(self._samples)

    def __iter__(self) -> Iterator[Reading]:
        return (self[place] for place in range(len(self)))

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, key: str | int) -> Reading:
        place = self._places.get(key) if isinstance(key, str) else key
        if place is None:
            raise unknown_name("sensor", key, self._places)
        if self._images:
            return Reading(self._sensors[place], *self._samples[place], self._images.get(place % len(self), b""))
        return Reading(self._sensors[place], *self._samples[place])

    def odometry(self) -> Odometry:
        return Odometry(*self["odometry"])


def Get_Sensors(robot: Robot) -> Sensors:
    """Every sensor's newest sample."""
    return Sensors(robot)
