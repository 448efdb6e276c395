"""MicroPython's `machine` and `time`, as far as the example uses them, for rig/micropython_board.cpp.

As it goes to sleep it writes for how long, and then "PIN PERIOD WIDTH" for each output that it has set. It wakes with
"TIME,PIN,LEVEL" for each input that has changed.
"""
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

TICKS_PERIOD = 1 << 30
FIRST_TICK = TICKS_PERIOD - 1_000_000  # so that it wraps round during each test


class Chip:
    now = 0
    is_hung = False
    reset_at: "int | None" = None
    changes = ""
    levels: dict[int, int] = {}
    outputs: dict[int, tuple[int, int]] = {}
    handlers: "dict[int, tuple[Callable[[Pin], None], Pin]]" = {}
    from_rig, to_rig = open(3, "rb"), open(4, "wb")


def set_output(pin: int, period: int, width: int) -> None:
    if Chip.outputs.get(pin) != (period, width):
        Chip.outputs[pin] = (period, width)
        Chip.changes += " %d %d %d" % (pin, period, width)


def take_news() -> None:
    for word in Chip.from_rig.readline().split():
        if word == b"hang":
            Chip.is_hung = True
            continue
        Chip.now, pin, level = [int(number) for number in word.split(b",")]
        has_changed = Chip.levels.get(pin) != level
        Chip.levels[pin] = level
        if has_changed and pin in Chip.handlers:
            handler, argument = Chip.handlers[pin]
            handler(argument)


def sleep_us(length: int) -> None:
    end = Chip.now + length
    Chip.to_rig.write(("%d%s\n" % (length, Chip.changes)).encode())
    Chip.changes = ""
    take_news()
    Chip.now = end


def sleep_ms(length: int) -> None:
    sleep_us(1000 * length)
    while Chip.is_hung:
        sleep_us(1000)
        for pin in Chip.outputs if Chip.reset_at is not None and Chip.now >= Chip.reset_at else ():
            set_output(pin, 0, 0)


def ticks_us() -> int:
    return (FIRST_TICK + Chip.now) % TICKS_PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number: int, mode: int = IN, pull: int = 0) -> None:
        self.number, self.pull = number, pull

    def value(self, level: "bool | None" = None) -> int:
        if level is not None:
            set_output(self.number, 0, int(level))
        return Chip.levels.get(self.number, self.pull)

    def irq(self, handler: "Callable[[Pin], None]", trigger: int, hard: bool = False) -> None:
        assert trigger == Pin.IRQ_FALLING | Pin.IRQ_RISING
        Chip.handlers[self.number] = (handler, self)


class PWM:
    def __init__(self, pin: Pin, freq: int, duty_u16: int = 0, duty_ns: int = 0) -> None:
        self.pin, self.period = pin.number, 1_000_000 // freq
        self.duty_ns(duty_ns or 1000 * self.period * duty_u16 // 65535)

    def duty_u16(self, duty: int) -> None:
        assert 0 <= duty <= 65535
        self.duty_ns(1000 * self.period * duty // 65535)

    def duty_ns(self, duty: int) -> None:
        set_output(self.pin, self.period, (duty + 500) // 1000)


class WDT:
    def __init__(self, timeout: int) -> None:
        self.timeout = 1000 * timeout
        self.feed()

    def feed(self) -> None:
        Chip.reset_at = Chip.now + self.timeout
