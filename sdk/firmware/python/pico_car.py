"""A model car on a Raspberry Pi Pico: a steering servo, one motor with an encoder, and five sonars.

Copy simrob_device.py to the board, and this file as main.py. Names, rates and limits match robots/uno_car.yaml:

    simrob drive uno_car --link serial:/dev/ttyACM0 --controller park_fsa
"""
import math
from time import sleep_ms, sleep_us, ticks_diff, ticks_us  # type: ignore[attr-defined]

from machine import PWM, WDT, Pin
from simrob_device import RUNNING, Device, Link, SerialLink, SpeedControl, TcpLink, limit

WIFI_NAME, WIFI_PASSWORD = "", ""  # fill these in to use a Pico W's Wi-Fi in place of USB
SKIP_PIN = 22                      # join it to ground, and the board starts with the usual prompt

WHEEL_RADIUS, MAX_SPEED, MAX_ACCEL = 0.033, 1.0, 1.5
MAX_STEER, MAX_STEER_RATE = math.radians(30), math.radians(150)
MOTOR_PINS = (2, 3, 4)  # enable, forward, backward
TOP_SPEED, DEAD_BAND, LAG = 42, 0.2, 0.06  # see SpeedControl
ENCODER_PINS, ENCODER_TICKS = (6, 7), 400
SERVO_PIN, CENTRE_PULSE, PULSE_PER_DEGREE = 8, 1500, 15  # us
SONARS = (("front", 10, 11), ("rear", 12, 13), ("right_front", 14, 15), ("right_rear", 16, 17), ("right_high", 18, 19))


class Clock:
    """The board's own count wraps round after 18 minutes."""

    def __init__(self) -> None:
        self.ticks, self.total = ticks_us(), 0

    def __call__(self) -> int:
        ticks = ticks_us()
        self.total += ticks_diff(ticks, self.ticks)
        self.ticks = ticks
        return self.total


class Motor:
    """Behind an H-bridge such as an L298N or a TB6612."""

    def __init__(self, enable: int, forward: int, backward: int) -> None:
        self.enable = PWM(Pin(enable), freq=1000, duty_u16=0)
        self.forward, self.backward = Pin(forward, Pin.OUT), Pin(backward, Pin.OUT)

    def run(self, power: float) -> None:
        self.forward.value(power > 0)
        self.backward.value(power < 0)
        self.enable.duty_u16(int(65535 * abs(power)))


class Encoder:
    def __init__(self, a: int, b: int) -> None:
        self.a, self.b = Pin(a, Pin.IN, Pin.PULL_UP), Pin(b, Pin.IN, Pin.PULL_UP)
        self.count = 0
        self.quarter = self.read_quarter()
        for pin in (self.a, self.b):
            pin.irq(self.on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def read_quarter(self) -> int:
        b = self.b.value()
        return 2 * b + (self.a.value() ^ b)

    def on_edge(self, pin: Pin) -> None:
        quarter = self.read_quarter()
        self.count += (0, 1, 0, -1)[(quarter - self.quarter) & 3]
        self.quarter = quarter


class Sonar:
    """An HC-SR04, timed by interrupts so that nothing waits for its echo."""

    def __init__(self, device: Device, name: str, trigger: int, echo: int) -> None:
        self.device, self.part = device, device.add_sensor(name, "sonar")
        self.trigger, self.echo = Pin(trigger, Pin.OUT), Pin(echo, Pin.IN, Pin.PULL_UP)
        self.fired_at: "int | None" = None
        self.rose_at = self.fell_at = -1
        self.echo.irq(self.on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def on_edge(self, pin: Pin) -> None:
        if pin.value():
            self.rose_at = ticks_us()
        elif self.rose_at >= 0:
            self.fell_at = ticks_us()

    def fire(self) -> None:
        self.fired_at, self.rose_at, self.fell_at = self.device.clock(), -1, -1
        if not self.echo.value():  # otherwise it is unplugged, or still waits for its last echo
            self.trigger.value(True)
            sleep_us(10)
            self.trigger.value(False)

    def update(self) -> None:
        if self.fired_at is None or (self.fell_at < 0 and self.device.clock() - self.fired_at < 30_000):
            return
        metres = ticks_diff(self.fell_at, self.rose_at) * 343e-6 / 2 if self.fell_at >= 0 else math.inf
        metres = math.nan if self.rose_at < 0 else -math.inf if metres < 0.02 else metres if metres <= 4 else math.inf
        self.device.send(self.part, [metres], self.fired_at)
        self.fired_at = None


class Car:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.motor, self.encoder = Motor(*MOTOR_PINS), Encoder(*ENCODER_PINS)
        self.control = SpeedControl(ENCODER_TICKS, TOP_SPEED, DEAD_BAND, LAG, MAX_ACCEL / WHEEL_RADIUS)
        self.servo = PWM(Pin(SERVO_PIN), freq=50, duty_ns=1000 * CENTRE_PULSE)
        self.angles = [0.0]  # of the servo, since the last sample
        self.wheels_part = device.add_sensor("wheels", "encoder", 4, ENCODER_TICKS)
        self.steering_part = device.add_sensor("steering", "steering")

    def move(self, period: float) -> None:
        is_running = self.device.state == RUNNING
        if not is_running:
            self.control.halt()  # at once, with no ramp
        self.motor.run(self.control.power(self.device.left, self.encoder.count, period))
        angle = self.angles[-1] + limit(self.device.steer - self.angles[-1], is_running * MAX_STEER_RATE * period)
        self.servo.duty_ns(int(1000 * (CENTRE_PULSE + PULSE_PER_DEGREE * math.degrees(angle))))
        self.angles.append(angle)

    def send_samples(self) -> None:
        self.device.send(self.steering_part, [sum(self.angles[:-1]) / (len(self.angles) - 1)])
        self.device.send(self.wheels_part, [self.encoder.count] * 4)
        self.angles = self.angles[-1:]


def open_link(device: Device) -> Link:
    if not WIFI_NAME:
        return SerialLink()
    import network  # type: ignore[import-not-found]
    wifi = network.WLAN(network.STA_IF)
    wifi.active(True)
    wifi.config(pm=wifi.PM_NONE)  # saving power would delay frames
    wifi.connect(WIFI_NAME, WIFI_PASSWORD)
    while not wifi.isconnected():
        sleep_ms(100)
    print("listening on tcp:%s:7070" % wifi.ifconfig()[0])
    return TcpLink(device, wifi.ifconfig()[0])


def main() -> None:
    device = Device("pico_car", "ackermann", MAX_SPEED / WHEEL_RADIUS, MAX_STEER, Clock())
    car = Car(device)
    sonars = [Sonar(device, *one) for one in SONARS]
    link = open_link(device)
    watchdog = WDT(timeout=125)  # ms; if this loop hangs or fails, the board restarts with its motor off
    moved_at, moves = device.clock(), 0
    while True:
        watchdog.feed()
        device.update(link)
        sonars[moves // 5 % len(sonars)].update()
        if (now := device.clock()) - moved_at >= 10_000:
            car.move((now - moved_at) / 1e6)
            moved_at, moves = now, moves + 1
            if moves % 5 == 0:  # 20 times a second; the sonars take turns, so that none hears another
                car.send_samples()
                sonars[moves // 5 % len(sonars)].fire()
        sleep_ms(1)


if Pin(SKIP_PIN, Pin.IN, Pin.PULL_UP).value():
    main()
