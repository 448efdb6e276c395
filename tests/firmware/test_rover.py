"""The Rover sketch on an emulated board."""
import math
import statistics
import unittest

from every_sketch import CORNER, EverySketch
from firmware_rig import ROVER, drive


class Rover(EverySketch, unittest.TestCase):
    sketch = ROVER
    rangers = ("left", "front", "right", "ir_left", "ir_right")

    def test_it_turns_as_told_on_unequal_motors(self):
        run = self.drive(2, "speed=0.2", "turn_rate=1")
        self.assertAlmostEqual(statistics.mean(run.log("turn_rate", 1.2, 2)), 1, delta=0.05)

    def test_an_unplugged_sonar_reads_nan_and_the_others_go_on(self):
        wiring = [item for item in self.sketch.wiring() if item["name"] != "front"]
        last = self.drive(1, objects=CORNER, wiring=wiring).trace[-1]
        self.assertTrue(math.isnan(float(last["front"])))
        self.assertTrue(math.isfinite(float(last["right"])))

    def test_the_wrong_robot_file_moves_nothing(self):
        run = drive(self.sketch, self.scenario(), ["kit_car", "--controller=constant", "--param=speed=0.3"])
        self.assertIn("the device lacks the sensor 'eye'", run.host["reason"])
        self.assertEqual(set(run.truth["first_powered"].values()), {None})
