"""The Pico example under the real MicroPython, through the tests of the Arduino's Car."""
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "firmware"))
import test_car  # noqa: E402
from firmware_rig import PICO_CAR  # noqa: E402


class PicoCar(test_car.Car):
    sketch = PICO_CAR
