"""A robot as a learnt policy sees it: its observations in, and one of actions out.

simrob.gym uses this in training, and a controller uses it to run the policy afterwards. It needs only NumPy.
"""
from __future__ import annotations

import math
from typing import Any, Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._commands import Send_Command, aim, move, steer, turn
from ._description import Sensor, unknown_name
from ._readings import Get_Sensors
from ._robot import Robot

Floats = NDArray[np.float64]

GOAL = "goal"
VALUES = "values"
_ODOMETRY_VALUES = 5  # x, y, yaw, speed and turn rate
_LARGEST = 1e6  # of a value that has no limit of its own
_HALF_WAY_TIME = 3  # s; a goal that is this far away at top speed reads as 0.5


def usual_sensors(robot: Robot) -> list[str]:
    """All but encoders, whose counts grow without end, and radios."""
    return [sensor.name for sensor in robot.description.sensors if sensor.kind not in ("encoder", "radio")]


class Interface:
    """`sensors` are names, and may include "goal". The observation has their values in that order, but the goal's last:

    - a range, as a share of the greatest;
    - for "odometry", the speed and the turn rate, as shares of the greatest;
    - for "goal", its distance squeezed into 0 to 1, and the cosine and sine of its bearing, by the odometry;
    - any other value as it is, with 0 where there is none.

    A camera alone gives its image. With anything else it gives a dictionary: each image under its camera's name, and
    that array under "values". Depths are shares of the greatest.

    An action has values from -1 to 1: speed, any sideways speed, steering angle or turn rate, and then each axis of
    each servo and joint.
    """

    def __init__(self, robot: Robot, sensors: Iterable[str]) -> None:
        description = robot.description
        places = {sensor.name: place for place, sensor in enumerate(description.sensors)}
        self.sensors = [sensors] if isinstance(sensors, str) else list(sensors)
        self.has_goal = GOAL in self.sensors and GOAL not in places
        self._half_way = _HALF_WAY_TIME * (description.max_speed or description.swing_radius)

        self.places: list[int] = []  # of the sensors whose values `encode` takes, one after the other
        self.value_count = 0
        self.cameras: list[Sensor] = []
        columns: list[tuple[int, float, float, float, float]] = []  # where in those; least; most; if missing; unit
        for name in self.sensors:
            if name == GOAL and self.has_goal:
                continue
            if name not in places:
                raise unknown_name("sensor", name, [*places, GOAL])
            sensor = description.sensors[places[name]]
            if sensor.width > 0:
                if name == VALUES:
                    raise ValueError(f"{VALUES!r} is the key of all other readings; give the camera another name")
                self.cameras.append(sensor)
                continue
            values = range(self.value_count, self.value_count + sensor.value_count)
            if name == "odometry":
                units = (description.max_speed or 1, description.max_turn_rate or 1)
                columns += [(at, -2 * unit, 2 * unit, 0, unit) for at, unit in zip(values[3:], units)]
            elif sensor.max_range > 0:
                columns += [(at, sensor.min_range, sensor.max_range, sensor.max_range, sensor.max_range)
                            for at in values]
            else:
                columns += [(at, -_LARGEST, _LARGEST, 0, 1) for at in values]
            self.places.append(places[name])
            self.value_count += sensor.value_count
        self.places.append(places["odometry"])  # for the goal
        self.value_count += _ODOMETRY_VALUES
        taken, self._least, self._most, self._missing, self._unit = np.array(columns, float).reshape(-1, 5).T.copy()
        self._taken = taken.astype(int)
        self.low = np.append(self._least / self._unit, [0, -1, -1] * self.has_goal).astype(np.float32)
        self.high = np.append(self._most / self._unit, [1, 1, 1] * self.has_goal).astype(np.float32)

        self._aimed = [actuator for actuator in description.actuators if actuator.kind.startswith(("servo", "joint"))]
        turning = description.max_steer if robot.steers else description.max_turn_rate
        speeds = [description.max_speed] * (1 + robot.moves_sideways)
        limits = [(-most, most) for most in (*speeds, turning) if description.wheel_count > 0]
        for actuator in self._aimed:
            is_limited = math.isfinite(actuator.most - actuator.least)
            limits += [(actuator.least, actuator.most) if is_limited else (-math.pi, math.pi)] * actuator.value_count
        self._first, self._last = np.array(limits, float).reshape(-1, 2).T
        self.action_size = len(limits)
        self._description = description
        self._drive_size = 0 if robot.steers or description.wheel_count == 0 else len(speeds) + 1

    def observe(self, robot: Robot) -> Any:
        """For "goal", a controller declares a parameter of that name, with the type point."""
        readings = Get_Sensors(robot)
        values: list[float] = []
        for place in self.places:
            reading = readings[place]
            values += [*reading, *[math.nan] * (reading.sensor.value_count - len(reading))]
        row = self.encode(np.array([values]), np.array([robot.point(GOAL)[:2] if self.has_goal else (0, 0)]))[0, :]
        return self.joined(row, self.images(robot))

    def images(self, robot: Robot) -> dict[str, NDArray[Any]]:
        readings = Get_Sensors(robot)
        images = {}
        for camera in self.cameras:
            image = readings[camera.name].image
            if image.dtype != np.uint8:
                image = np.maximum(np.fmin(image / camera.properties.get("greatest_range", 1), 1), 0)
            images[camera.name] = image
        return images

    def joined(self, values: Any, images: Mapping[str, Any]) -> Any:
        """An observation from its parts; or its space from theirs."""
        parts = {**images, VALUES: values} if len(self.low) > 0 or not images else dict(images)
        return parts if len(parts) > 1 else parts.popitem()[1]

    def act(self, robot: Robot, action: ArrayLike) -> None:
        """Sends the commands."""
        values = self.decode(action).tolist()
        if robot.moves_sideways:
            Send_Command(robot, move(values.pop(0), values.pop(0), values.pop(0)))
        elif robot.description.wheel_count > 0:
            Send_Command(robot, (steer if robot.steers else turn)(values.pop(0), values.pop(0)))
        for actuator in self._aimed:
            Send_Command(robot, aim(actuator.name, *[values.pop(0) for _ in range(actuator.value_count)]))

    def encode(self, values: Floats, goals: Floats) -> NDArray[np.float32]:
        """Observations, from a row of readings and a goal for each of any number of robots."""
        observations = np.empty((len(values), len(self.low)), np.float32)
        taken = values.take(self._taken, axis=1)
        np.copyto(taken, self._missing, where=np.isnan(taken))
        np.minimum(np.maximum(taken, self._least, out=taken), self._most, out=taken)
        np.divide(taken, self._unit, out=observations[:, :len(self._taken)])
        if self.has_goal:
            x, y, yaw = values[:, -_ODOMETRY_VALUES:-2].T
            ahead, aside = goals[:, 0] - x, goals[:, 1] - y
            distance, bearing = np.hypot(ahead, aside), np.arctan2(aside, ahead) - yaw
            observations[:, -3] = distance / (distance + self._half_way)
            observations[:, -2] = np.cos(bearing)
            observations[:, -1] = np.sin(bearing)
        return observations

    def decode(self, actions: ArrayLike) -> Floats:
        """The commands in SI units, for one action or a row for each robot. Values beyond -1 and 1 are clipped."""
        shares = np.asarray(actions, np.float64)
        if shares.shape[-1:] != (self.action_size,):
            raise ValueError(f"an action has {self.action_size} values, and this has the shape {shares.shape}")
        if np.isnan(shares).any():
            raise ValueError("an action holds NaN; check the policy's weights, and its divisions")
        commands = (self._first + self._last) / 2 + shares * ((self._last - self._first) / 2)
        commands = np.minimum(np.maximum(commands, self._first), self._last)
        if self._drive_size > 0:  # it keeps to its curve, as fast as the fastest wheel can
            drive, rates = self._description, commands[..., :self._drive_size]
            straight = np.linalg.norm(rates[..., :-1], 2 if drive.drive == "omni" else 1, axis=-1, keepdims=True)
            rim = straight + np.abs(rates[..., -1:]) * (drive.track * drive.track_factor / 2)
            rates /= np.maximum(rim / drive.max_speed, 1)
        return np.asarray(commands)
