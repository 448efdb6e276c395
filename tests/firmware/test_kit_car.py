"""The KitCar sketch on an emulated board."""
import math
import unittest

from every_sketch import STOP_AND_GO, EverySketch, steepest_slope
from firmware_rig import KIT_CAR


class KitCar(EverySketch, unittest.TestCase):
    sketch = KIT_CAR
    rangers = ("eye",)
    speed_tolerance = 0.1

    def test_its_servo_turns_as_told_and_reports_its_angle(self):
        run = self.drive(1, "speed=0", controller=STOP_AND_GO)
        self.assertAlmostEqual(run.log("pan")[-1], 1, delta=0.005)
        self.assertAlmostEqual(float(run.trace[-1]["pan"]), 1, delta=0.005)
        self.assertLess(math.degrees(steepest_slope(run.log("pan"), steps=10)), 1.05 * 360)

    def test_a_sonar_that_waits_long_for_no_echo_gives_no_false_range(self):
        run = self.drive(2, wiring=self.rewired("eye", no_echo_pulse=0.2))
        self.assertEqual(run.host["outcome"], "timeout")
        self.assertEqual({str(float(row["eye"])) for row in run.trace}, {"inf", "nan"})
