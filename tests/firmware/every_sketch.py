"""Each sketch's binary on an emulated board, driven by `simrob drive` in lockstep and judged on the episode's truth."""
import json
import math
import statistics
import subprocess
import tempfile
from pathlib import Path

from firmware_rig import SIMROB, do_task, drive, read_trace

RAM = 2048
MAX_ACCEL = 1.5
STOP_AND_GO = str(Path(__file__).with_name("stop_and_go.py"))
# Walls ahead and to the right, and nothing behind.
CORNER = [{"box": [0.1, 6, 0.5], "at": [0.7, 0, 0.25]}, {"box": [6, 0.1, 0.5], "at": [0, -0.45, 0.25]}]


def steepest_slope(values, steps):
    """Over this many physics steps of 10 ms."""
    return max(abs(later - earlier) for earlier, later in zip(values, values[steps:])) / (steps * 0.01)


class EverySketch:
    """What holds for all. A subclass names its `sketch` and its `rangers`."""
    speed_tolerance = 0.02

    def scenario(self, objects=()):
        return {"world": {"objects": list(objects)}, "robots": [{"model": self.sketch.robot}], "noise": 0,
                "duration": 30}

    def drive(self, seconds, *params, objects=(), controller="constant", options=(), **setup):
        arguments = [self.sketch.robot, "--controller", controller, "--duration", str(seconds), *options]
        return drive(self.sketch, self.scenario(objects), arguments + [f"--param={param}" for param in params], **setup)

    def rewired(self, name, **changes):
        return [item | changes if item["name"] == name else item for item in self.sketch.wiring()]

    def assert_cut_off(self, run, at, within):
        self.assertGreater(min(run.log("speed", at - 0.2, at)), 0.2)
        for last_powered in run.truth["last_powered"].values():
            self.assertTrue(at < last_powered < at + within, last_powered)
        self.assertGreater(run.truth["log"]["time"][-1], at + 2)
        self.assertLess(max(map(abs, run.log("speed", at + 1))), 0.002)
        self.assertEqual(run.host["outcome"], "link_error")

    def test_the_bundled_controller_meets_its_task(self):
        run = do_task(self.sketch, seed=1)
        self.assertTrue(run.truth["success"], run.truth["reason"])
        self.assertEqual(run.truth["contacts"], 0)
        self.assertEqual(run.host["outcome"], "done" if self.sketch.robot == "uno_car" else "timeout")
        self.assertEqual(run.host["robots"][0]["metrics"]["frames_missed"], 0)
        if not self.sketch.script:
            self.assertLess(run.truth["variable_bytes"] + run.truth["stack_bytes"], RAM - 512)

    def test_motors_stay_off_from_power_up_until_a_speed_is_commanded(self):
        run = self.drive(0.5, "speed=0")
        self.assertEqual(run.host["outcome"], "timeout")
        self.assertEqual(set(run.truth["first_powered"].values()), {None})

    def test_motors_stop_within_300_ms_of_a_cut_and_stay_off(self):
        self.assert_cut_off(self.drive(5, "speed=0.3", cut_at=1.5), at=1.5, within=0.3)

    def test_motors_stop_if_the_sketch_hangs(self):
        self.assert_cut_off(self.drive(5, "speed=0.3", hang_at=1.5), at=1.5, within=0.15)

    def test_it_ramps_to_a_speed_and_holds_it(self):
        for speed in (0.4, -0.1):
            with self.subTest(speed):
                run = self.drive(2, f"speed={speed}")
                self.assertAlmostEqual(statistics.mean(run.log("speed", 1.2, 2)) / speed, 1, delta=self.speed_tolerance)
                self.assertLess(steepest_slope(run.log("speed", until=2), steps=20), 1.15 * MAX_ACCEL)

    def test_its_odometry_tells_how_far_it_came(self):
        run = self.drive(2, controller=STOP_AND_GO)
        self.assertGreater(run.truth["distance"], 0.25)
        self.assertAlmostEqual(run.host["robots"][0]["distance"] / run.truth["distance"], 1, delta=self.speed_tolerance)

    def test_ranges_are_those_of_the_simulation(self):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "corner.yaml").write_text(json.dumps({"version": 1, **self.scenario(CORNER)}))
            subprocess.run([SIMROB, "run", "corner.yaml", "--controller=constant", "--duration=1", "--headless",
                            "--trace=trace.csv"], cwd=scratch, check=True, capture_output=True)
            simulated = read_trace(Path(scratch, "trace.csv"))[-1]
        measured = self.drive(1, objects=CORNER).trace[-1]
        for name in self.rangers:
            self.assertTrue(math.isclose(float(measured[name]), float(simulated[name]), rel_tol=0.012, abs_tol=0.002),
                            f"{name}: {measured[name]}, not {simulated[name]}")
