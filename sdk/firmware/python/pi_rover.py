#!/usr/bin/env python3
"""A two-wheeled rover on a Raspberry Pi, with encoders and one sonar. It needs gpiozero, and simrob_device.py.

    python3 pi_rover.py [PORT [ADDRESS]]
    simrob drive pi_rover.yaml --link tcp:127.0.0.1:7070 --controller avoid
"""
import math
import signal
import sys
import time

from gpiozero import DistanceSensor, Motor, RotaryEncoder  # type: ignore[import-not-found]
from simrob_device import RUNNING, Device, SpeedControl, TcpLink

WHEEL_RADIUS, MAX_SPEED, MAX_ACCEL = 0.033, 0.5, 1.5  # as in pi_rover.yaml
TOP_SPEED, DEAD_BAND, LAG = 21, 0.2, 0.06  # see SpeedControl
TICKS = 96  # in one turn of a wheel. gpiozero counts one for each pulse
MOTOR_PINS = ((17, 27), (23, 24))  # forward and backward; left, then right
ENCODER_PINS = ((5, 6), (16, 26))
TRIGGER_PIN, ECHO_PIN, MAX_RANGE = 20, 21, 4


class Sonar(DistanceSensor):  # type: ignore[misc]
    """gpiozero keeps giving the last distance when a sonar no longer answers."""
    answered_at = 0.0

    def _read(self) -> "float | None":
        value: "float | None" = super()._read()
        if value is not None:
            self.answered_at = time.monotonic()
        return value


def serve(port: int, address: str, motors: list[Motor]) -> None:
    encoders = [RotaryEncoder(a, b, max_steps=0) for a, b in ENCODER_PINS]
    controls = [SpeedControl(TICKS, TOP_SPEED, DEAD_BAND, LAG, MAX_ACCEL / WHEEL_RADIUS) for _ in motors]
    sonar = Sonar(ECHO_PIN, TRIGGER_PIN, queue_len=1, max_distance=MAX_RANGE, partial=True)
    device = Device("pi_rover", "differential", MAX_SPEED / WHEEL_RADIUS, 0, lambda: time.monotonic_ns() // 1000)
    wheels, front = device.add_sensor("wheels", "encoder", 2, TICKS), device.add_sensor("front", "sonar")
    link = TcpLink(device, address, port)
    print(f"listening on tcp:{address}:{port}", flush=True)

    moved_at = sampled_at = time.monotonic()
    while True:
        time.sleep(0.01)
        device.update(link)
        now = time.monotonic()
        for motor, encoder, control, speed in zip(motors, encoders, controls, (device.left, device.right)):
            if device.state != RUNNING:
                control.halt()  # at once, with no ramp
            motor.value = control.power(speed, encoder.steps, now - moved_at)
        moved_at = now
        if now - sampled_at >= 0.05:
            sampled_at = now
            device.send(wheels, [encoder.steps for encoder in encoders])
            if now - sonar.answered_at < 0.2:  # otherwise the host soon stops the robot
                device.send(front, [sonar.distance if sonar.distance < MAX_RANGE else math.inf])


def main() -> None:
    for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(stop, lambda *_: sys.exit())
    motors = [Motor(forward, backward) for forward, backward in MOTOR_PINS]
    try:
        serve(int(sys.argv[1]) if sys.argv[1:] else 7070, sys.argv[2] if sys.argv[2:] else "127.0.0.1", motors)
    finally:
        for motor in motors:
            motor.stop()


if __name__ == "__main__":
    main()
