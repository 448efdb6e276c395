"""The Car sketch on an emulated board."""
import math
import statistics
import unittest

from every_sketch import STOP_AND_GO, EverySketch, steepest_slope
from firmware_rig import CAR


class Car(EverySketch, unittest.TestCase):
    sketch = CAR
    rangers = ("front", "rear", "right_front", "right_rear", "right_high")

    def test_it_steers_as_told_at_a_limited_rate(self):
        run = self.drive(2, "speed=0.3", "steer=25deg")
        self.assertAlmostEqual(math.degrees(run.log("steering")[-1]), 25, delta=0.2)
        self.assertLess(math.degrees(steepest_slope(run.log("steering"), steps=10)), 1.05 * 150)
        true_rate = statistics.mean(run.log("turn_rate", 1.2, 2))
        supposed_rate = statistics.mean(float(row["odometry.turn_rate"]) for row in run.trace[-8:])
        self.assertAlmostEqual(supposed_rate / true_rate, 1, delta=0.05)

    def test_sonars_fire_in_turn_at_their_rate(self):
        rows = self.drive(2).trace[5:]
        shots = sorted({(float(row[f"{name}.t"]), name) for row in rows for name in self.rangers})
        self.assertGreater(len(shots), 25)
        for (earlier, first), (later, second) in zip(shots, shots[1:]):
            self.assertAlmostEqual(later - earlier, 0.05, delta=0.006)
            self.assertEqual(second, self.rangers[(self.rangers.index(first) + 1) % 5])

    def test_a_longer_link_timeout_is_kept_to(self):
        run = self.drive(5, "speed=0.3", options=["--link-timeout=600ms"], cut_at=1.5)
        self.assert_cut_off(run, at=2, within=0.15)

    def test_a_stop_unwinds_the_speed_loop(self):
        wiring = [item for item in self.sketch.wiring() if item["kind"] != "encoder"]  # so that it winds up
        run = self.drive(3, "speed=0.1", controller=STOP_AND_GO, wiring=wiring)
        start = run.truth["first_powered"]["drive"]
        first_try, second_try = (max(run.log("speed", time, time + 0.2)) for time in (start, start + 2))
        self.assertGreater(max(run.log("speed")), 2 * first_try)
        self.assertAlmostEqual(second_try, first_try, delta=0.02)

    def test_a_reversed_encoder_cannot_make_it_run_flat_out(self):
        pins = next(item for item in self.sketch.wiring() if item["kind"] == "encoder")
        run = self.drive(2, "speed=0.1", wiring=self.rewired("wheels", a=pins["b"], b=pins["a"]))
        self.assertTrue(0.2 < max(run.log("speed")) < 0.6)
