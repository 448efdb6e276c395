"""A robot's end of SimRob's link, for MicroPython and CPython. It knows nothing of hardware.

Make a Device, add its sensors, and call `update` every few milliseconds. Make the motors follow `left`, `right` and
`steer`, and `send` each sample as it is taken. Units are metres, seconds and radians, but times are microseconds.
"""
import binascii
import errno
import math
import select
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:  # MicroPython has no module `typing`
    from typing import Any, Callable, Sequence

IDLE, GREETED, RUNNING, STOPPED, TIMED_OUT = range(5)
_HELLO, _START, _COMMAND, _ACTUATE, _STOP = range(1, 6)
_WELCOME, _PART, _STATUS, _SAMPLE = range(0x81, 0x85)
_VERSION = 1
_SHORTEST_WATCHDOG, _USUAL_WATCHDOG, _LONGEST_WATCHDOG = 150, 250, 1000  # ms
_LONGEST_FRAME = 2048  # bytes from the host, as escaped
_WRAP = 0xFFFFFFFF


def limit(value: float, most: float) -> float:
    return max(-most, min(value, most))


def _text(text: str) -> bytes:
    return bytes([len(text.encode())]) + text.encode()


class Device:
    """`drive` is "differential", "skid" or "ackermann". `clock` gives microseconds, counting up from any start."""

    def __init__(self, name: str, drive: str, max_wheel_speed: float, max_steer: float,
                 clock: "Callable[[], int]") -> None:
        self.state = IDLE
        self.left = self.right = 0.0  # rad/s, within the limits; 0 unless it is running
        self.steer = 0.0              # it stays where it is after a stop
        self.clock = clock
        self._names = _text(name) + _text(drive)
        self._own_limits = self._limits = (max_wheel_speed, max_steer)
        self._parts: list[bytes] = []
        self._actuators: "dict[int, tuple[int, Callable[[Sequence[float]], None]]]" = {}
        self._joint_motors: "list[tuple[int, Callable[[Sequence[float]], None]]]" = []
        self._unread = self._unsent = b""
        self._sequence = self._host_sequence = self._rejected = 0
        self._watchdog = self._commanded_at = self._reported_at = 0

    def add_sensor(self, name: str, kind: str, count: int = 1, ticks: float = 0) -> int:
        """As in the robot file; `ticks` is for an encoder. Returns its number, for `send`."""
        return self._add_part(0, name, kind, count, ticks)

    def add_actuator(self, name: str, kind: str, actuate: "Callable[[Sequence[float]], None]", count: int = 1) -> None:
        """One of the kind "joint_speed" gets zeros whenever the wheels stop."""
        self._actuators[self._add_part(1, name, kind, count, 0)] = (count, actuate)
        if kind == "joint_speed":
            self._joint_motors.append((count, actuate))

    def send(self, part: int, values: "Sequence[float]", taken_at: "int | None" = None) -> None:
        """Nothing is sent unless a host is listening. A car sends `steering` just before its wheels."""
        if self.state in (RUNNING, STOPPED):
            time = self.clock() if taken_at is None else taken_at
            self._write(_SAMPLE, struct.pack("<IB%df" % len(values), time & _WRAP, part, *values))

    def update(self, link: "Link") -> None:
        now = self.clock()
        self._check_watchdog(now)  # first, so that a command that comes too late cannot revive it
        frames = (self._unread + link.read()).split(b"\xc0")
        self._unread = frames.pop()[:_LONGEST_FRAME + 1]
        for frame in frames:
            if frame:
                self._take(frame, now)
        if now - self._reported_at >= 50_000:
            self._send_status(now)
        if self._unsent:
            link.write(self._unsent)
            self._unsent = b""

    def _add_part(self, role: int, name: str, kind: str, count: int, ticks: float) -> int:
        self._parts.append(struct.pack("<BBHf", len(self._parts), role, count, ticks) + _text(name) + _text(kind))
        return len(self._parts) - 1

    def _write(self, kind: int, payload: bytes) -> None:
        self._sequence = (self._sequence + 1) & 0xFFFF
        frame = struct.pack("<BBH", _VERSION, kind, self._sequence) + payload
        frame += struct.pack("<I", binascii.crc32(frame))
        self._unsent += b"\xc0" + frame.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"

    def _send_status(self, now: int) -> None:
        self._write(_STATUS, struct.pack("<IBH", now & _WRAP, self.state, self._rejected & 0xFFFF))
        self._reported_at = now

    def _enter(self, state: int, now: int) -> None:
        self.left = self.right = 0.0  # every change of state stops the motors
        for count, actuate in self._joint_motors:
            actuate([0.0] * count)
        self.state = state
        self._send_status(now)

    def _check_watchdog(self, now: int) -> None:
        if self.state == RUNNING and now - self._commanded_at > self._watchdog:
            self._enter(TIMED_OUT, now)

    def _take(self, escaped: bytes, now: int) -> None:
        frame = escaped.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")
        if (len(frame) < 8 or len(escaped) > _LONGEST_FRAME or len(escaped) - len(frame) != escaped.count(b"\xdb")
                or struct.unpack("<I", frame[-4:])[0] != binascii.crc32(frame[:-4])):
            self._rejected += 1
            return
        version, kind, sequence = struct.unpack_from("<BBH", frame)
        if version != _VERSION or (kind != _HELLO and not 0 < (sequence - self._host_sequence) & 0xFFFF < 0x8000):
            return
        self._host_sequence = sequence
        if kind == _HELLO:
            self._greet(now)
        elif (self.state, kind) == (GREETED, _START):
            self._start(frame[4:-4], now)
        elif (self.state, kind) == (RUNNING, _COMMAND):
            self._command(frame[4:-4], now)
        elif (self.state, kind) == (RUNNING, _ACTUATE):
            self._actuate(frame[4:-4])
        elif (self.state, kind) == (RUNNING, _STOP):
            self._enter(STOPPED, now)

    def _greet(self, now: int) -> None:
        self._enter(GREETED, now)
        self._write(_WELCOME, struct.pack("<BBff", 4, len(self._parts), *self._own_limits) + self._names
                    + struct.pack("<H", _LONGEST_WATCHDOG))
        for part in self._parts:
            self._write(_PART, part)

    def _start(self, payload: bytes, now: int) -> None:
        if len(payload) < 8:
            return
        speed, steer = struct.unpack_from("<ff", payload)
        watchdog = struct.unpack_from("<H", payload, 8)[0] if len(payload) >= 10 else _USUAL_WATCHDOG
        if speed >= 0 and steer >= 0 and _SHORTEST_WATCHDOG <= watchdog <= _LONGEST_WATCHDOG:
            self._limits = (min(speed, self._own_limits[0]), min(steer, self._own_limits[1]))
            self._watchdog, self._commanded_at = 1000 * watchdog, now
            self._enter(RUNNING, now)

    def _command(self, payload: bytes, now: int) -> None:
        if len(payload) < 16:
            return
        left, right, steer, sent = struct.unpack_from("<fffI", payload)
        is_old = 2 * self._watchdog < (now - sent) & _WRAP < 0x80000000  # it sat in a queue, perhaps before a STOP
        if is_old or not all(math.isfinite(value) for value in (left, right, steer)):
            return
        faster = max(abs(left), abs(right))
        share = self._limits[0] / faster if faster > self._limits[0] else 1  # both slow alike, to keep to the curve
        self.left, self.right, self.steer = share * left, share * right, limit(steer, self._limits[1])
        self._commanded_at = now

    def _actuate(self, payload: bytes) -> None:
        if payload and payload[0] in self._actuators:
            count, actuate = self._actuators[payload[0]]
            values = struct.unpack_from("<%df" % ((len(payload) - 1) // 4), payload, 1)
            if len(values) <= count and all(math.isfinite(value) for value in values):
                actuate(values)


class Link:
    """Bytes to and from the host. Neither call may wait for long."""

    def read(self) -> bytes:
        raise NotImplementedError

    def write(self, data: bytes) -> None:
        raise NotImplementedError


class SerialLink(Link):
    """Over a machine.UART, or a port that was opened without buffering. Without one, a MicroPython board's USB."""

    def __init__(self, port: "Any" = None) -> None:
        if port is None:
            __import__("micropython").kbd_intr(-1)  # or the byte 3 in a frame would be taken for Ctrl-C
        self._input, self._output = port or sys.stdin.buffer, port or sys.stdout.buffer
        self._poll = select.poll()
        self._poll.register(port or sys.stdin, select.POLLIN)

    def read(self) -> bytes:
        data = b""
        while len(data) < 256 and self._poll.poll(0) and (byte := self._input.read(1)):
            data += byte
        return data

    def write(self, data: bytes) -> None:
        self._output.write(data)


class TcpLink(Link):
    """Listens on that address. Anyone who can reach it can drive the robot. A new host replaces one that is silent."""

    def __init__(self, device: Device, address: str = "127.0.0.1", port: int = 7070) -> None:
        import socket  # a board without a radio has none
        self._device = device
        self._server = socket.socket()
        self._server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._server.bind(socket.getaddrinfo(address, port, socket.AF_INET)[0][-1])
        self._server.listen(1)
        self._server.setblocking(False)
        self._host: "Any" = None
        self._unsent = b""

    def read(self) -> bytes:
        if self._device.state != RUNNING:
            self._accept()
        try:
            data: bytes = self._host.recv(512) if self._host else b""
        except OSError as error:
            if error.args[0] == errno.EAGAIN:
                return b""
            data = b""
        if not data:
            self._hang_up()
        return data

    def write(self, data: bytes) -> None:
        if self._host and len(self._unsent) < 8192:  # otherwise it would be too old by the time that it arrived
            self._unsent += data
        try:
            self._unsent = self._unsent[self._host.send(self._unsent):] if self._host else b""
        except OSError as error:
            if error.args[0] != errno.EAGAIN:
                self._hang_up()

    def _accept(self) -> None:
        try:
            host = self._server.accept()[0]
        except OSError:
            return
        self._hang_up()
        self._host = host
        host.setblocking(False)
        try:
            host.setsockopt(6, 1, 1)  # TCP_NODELAY, which not every board has
        except OSError:
            pass

    def _hang_up(self) -> None:
        if self._host:
            self._host.close()
        self._host, self._unsent = None, b""


class SpeedControl:
    """The power for a DC motor with an encoder: from a rough model of the motor, corrected by what the encoder counts.

    `top_speed` is the wheel's rad/s at full power, `dead_band` the share of full power at which it begins to move, and
    `lag` the seconds in which it reaches two thirds of a new speed. `max_accel` is in rad/s each second.
    """

    def __init__(self, ticks: float, top_speed: float, dead_band: float, lag: float, max_accel: float) -> None:
        self.ticks, self.top_speed, self.dead_band, self.lag = ticks, top_speed, dead_band, lag
        self.max_accel = max_accel
        self.proportional, self.integral = 1.0, 10.0  # the gains
        self._count = 0
        self.halt()

    def halt(self) -> None:
        self._speed = self._error = self._sum = 0.0

    def power(self, wanted: float, count: int, period: float) -> float:
        """From -1 to 1. Call it about 100 times a second, with the encoder's count and the seconds since last time."""
        error = self._speed - (count - self._count) * 2 * math.pi / self.ticks / period
        self._count = count
        change = limit(wanted - self._speed, self.max_accel * period)
        self._speed += change
        if self._speed == 0:
            self.halt()
            return 0
        most = 0.4 * self.top_speed  # this bounds what a blocked wheel, or a loose or reversed encoder, can do
        self._error += 0.4 * (error - self._error)
        self._sum = limit(self._sum + self.integral * error * period, most)
        demand = self._speed + self.lag * change / period + limit(self.proportional * self._error + self._sum, most)
        return math.copysign(self.dead_band + (1 - self.dead_band) * min(abs(demand) / self.top_speed, 1), demand)
