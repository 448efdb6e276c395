"""The tasks route, deliver, map and script, and the signs that a judge may ask about."""
import math
import random
import unittest

import numpy as np
from library import ProgramTest, simrob

QUICK = {"physics": {"engine": "kinematic"}, "noise": False, "duration": 10}


def straight_on(task, objects=(), **keys):
    """At 1 m/s along x."""
    scenario = QUICK | {"world": {"objects": list(objects)}, "robots": [{"params": {"speed": 1}}], "task": task} | keys
    with simrob.Simulation(scenario) as sim:
        return sim.run()["robots"][0]


class Route(unittest.TestCase):
    def test_only_points_in_order_count(self):
        for seed in range(12):
            places = random.Random(seed).sample(range(1, 9), 3)
            robot = straight_on({"route": {"points": [[x, 0] for x in places], "within": 0.3}})
            reached = next((i for i in (1, 2) if places[i] < places[i - 1]), 3)
            self.assertEqual((robot["metrics"]["points_reached"], robot["outcome"] == "success"),
                             (reached, reached == 3))
            if reached == 3:
                self.assertAlmostEqual(robot["metrics"]["time"], places[2] - 0.3, delta=0.02)

    def test_it_can_be_made_to_stop(self):
        self.assertIn("stand still", straight_on({"route": {"points": [[2, 0]], "stop": True}})["reason"])

    def test_the_route_is_handed_over_in_the_odometrys_frame(self):
        scenario = {"robots": [{"at": [1, 1], "yaw": "90deg"}],
                    "task": {"route": {"points": [[1, 3], [0, 3]], "hand_goal": "odometry"}}}
        with simrob.Simulation(scenario, manual=True) as sim:
            np.testing.assert_allclose(sim.robot().points("route"), [(2, 0, 0), (2, 1, 0)], atol=1e-9)


class Deliver(unittest.TestCase):
    def push(self, mass=1, **keys):
        crate = {"name": "crate", "box": [0.3, 0.3, 0.2], "at": [1, 0, 0.1]} | ({"mass": mass} if mass else {})
        return straight_on({"deliver": {"object": "crate", "within": 0.3} | keys}, [crate], physics={}, duration=5)

    def test_the_object_must_arrive_and_not_the_robot(self):
        robot = self.push(to=[3, 0])
        self.assertEqual(robot["outcome"], "success")
        self.assertAlmostEqual(robot["pose"]["x"], 3 - 0.3 - 0.15 - 0.18, delta=0.05)
        self.assertEqual(self.push(to=[0, 0])["outcome"], "failure")

    def test_pushing_neither_lifts_it_nor_puts_it_down(self):
        self.assertEqual(self.push(to=[3, 0, 0.6])["outcome"], "failure")
        self.assertEqual(self.push(to=[3, 0], put_down=True)["outcome"], "failure")

    def test_an_object_that_cannot_move_is_refused(self):
        self.assertRaisesRegex(simrob.InputError, "give it a `mass`", self.push, mass=0, to=[3, 0])


class Map(unittest.TestCase):
    """A room from (0, 0) to (6, 4), with a shut one beside it."""
    WALLS = [{"box": [9.2, 0.2, 1], "at": [4.5, y, 0.5]} for y in (-0.1, 4.1)] + [
        {"box": [0.2, 4, 1], "at": [x, 2, 0.5]} for x in (-0.1, 6.1, 9)]

    def judge(self, grid, yaw=0):
        scenario = QUICK | {"world": {"objects": self.WALLS}, "robots": [{"at": [2, 1], "yaw": yaw}], "task": "map"}
        with simrob.Simulation(scenario, manual=True) as sim:
            simrob.Send_Report(sim.robot(), grid=grid)
            sim.step(simrob.Status.DONE)
            return sim.run()["robots"][0]

    def true_grid(self, size=0.1):
        cells = np.ones((round(4 / size) + 2, round(6 / size) + 2))
        cells[1:-1, 1:-1] = 0
        return simrob.Grid(cells, size, (-size, -size))

    def test_what_could_not_be_seen_does_not_count(self):
        for size in (0.025, 0.1, 0.2):
            robot = self.judge(self.true_grid(size))
            self.assertEqual(robot["outcome"], "success")
            self.assertGreater(robot["metrics"]["score"], 0.98)

    def test_half_a_map_earns_half(self):
        grid = self.true_grid()
        grid.cells[:, 31:] = -1
        metrics = self.judge(grid)["metrics"]
        np.testing.assert_allclose([metrics[name] for name in ("walls_found", "free_found", "walls_right")],
                                   (0.5, 0.5, 1), atol=0.03)

    def test_no_guess_passes(self):
        for cells in (np.zeros((42, 62)), np.ones((42, 62)), np.random.default_rng(1).random((42, 62))):
            self.assertLess(self.judge(simrob.Grid(cells, 0.1, (-0.1, -0.1)))["metrics"]["score"], 0.25)
        self.assertIn("reported no map", self.judge(None)["reason"])

    def test_a_grid_may_be_in_the_odometrys_frame(self):
        grid = self.true_grid()
        grid.origin = (-1.1, 2.1, -math.pi / 2)
        self.assertIn('fits better in the frame "odometry"', self.judge(grid, "90deg")["reason"])
        grid.frame = "odometry"
        self.assertGreater(self.judge(grid, "90deg")["metrics"]["score"], 0.98)


class Script(ProgramTest):
    def judged_by(self, body, *objects):
        self.write("judge.py", "calls = 0\ndef judge(truth):\n    global calls\n    calls += 1\n    " + body)
        return straight_on({"script": str(self.folder / "judge.py")}, objects)

    def test_it_is_asked_after_each_tick_until_it_decides(self):
        robot = self.judged_by('if truth["robots"][0]["pose"]["x"] > 1.95: return {"success": True, "calls": calls}')
        self.assertEqual((robot["outcome"], robot["metrics"]["calls"]), ("success", 20))

    def test_it_has_the_last_word(self):
        self.assertEqual(self.judged_by('if truth["done"]: return {"success": True}')["outcome"], "success")
        self.assertEqual(self.judged_by("pass")["outcome"], "failure")

    def test_its_mistakes_are_bad_input(self):
        for body, message in (("1 / 0", r"(?s)ZeroDivisionError.*line 5"), ("return True", "return None to go on"),
                              ('return {"success": True, "gap": "far"}', "give a number"),
                              ("import os; os._exit(0)", "judge")):
            self.assertRaisesRegex(simrob.InputError, message, self.judged_by, body)

    def test_it_sees_the_lights(self):
        light = {"name": "lamp", "traffic_light": {"green": 2, "amber": 1, "red": 3, "offset": 0.45}, "at": [5, 2]}
        robot = self.judged_by('if truth["traffic_lights"]["lamp"] == "red": return {"success": True}', light)
        self.assertAlmostEqual(robot["metrics"]["time"], 2.6)


class Signs(unittest.TestCase):
    def test_the_sensor_lists_those_that_face_it_and_are_not_hidden(self):
        objects = [{"sign": {"speed_limit": 30}, "at": [4, 3], "yaw": "180deg"}, {"sign": "stop", "at": [3, -1]},
                   {"traffic_light": {"green": 1, "amber": 1, "red": 1}, "at": [2, 0], "yaw": "180deg"},
                   {"sign": "No entry", "at": [6, -4], "yaw": "180deg"}, {"box": [0.1, 1, 4], "at": [3, -2, 2]}]
        scenario = QUICK | {"world": {"objects": objects},
                            "robots": [{"sensors": [{"type": "signs", "at": [0, 0, 1]}]}]}
        with simrob.Simulation(scenario, manual=True) as sim:
            for tick in range(40):
                if tick % 10 == 5:
                    lamp = (simrob.Sign.GREEN, simrob.Sign.AMBER, simrob.Sign.RED)[tick // 10 % 3]
                    np.testing.assert_allclose(simrob.Get_Sensors(sim.robot())["signs"].records(4), [
                        (lamp, 0, 2, 0), (simrob.Sign.SPEED_LIMIT, 30, 5, math.atan2(3, 4))], atol=1e-6)
                sim.step()
