"""Mecanum and omni wheels, systematic error and the gripper, against the textbook's equations."""
import cmath
import math
import random
import unittest

import numpy as np
from library import simrob

ENGINES = ("ode", "kinematic")


def drive(robot, engine, command, ticks, seed=1):
    """Gives the truth, and the readings."""
    scenario = {"robots": [robot], "physics": {"engine": engine}, "noise": False}
    with simrob.Simulation(scenario, seed=seed, manual=True) as sim:
        simrob.Send_Command(sim.robot(), command)
        for _ in range(ticks):
            sim.step()
        return sim.truth()["robots"][0], simrob.Get_Sensors(sim.robot())


def rim_speeds(model, forward, left, turn):
    if model == "omni":
        return [-forward * math.sin(b) + left * math.cos(b) + 0.15 * turn for b in np.radians([60, 180, 300])]
    spin = (0.3 + 0.25) / 2 * turn
    return [forward - left - spin, forward + left + spin, forward + left - spin, forward - left + spin]


class Holonomic(unittest.TestCase):
    def test_any_move_follows_its_arc_and_the_wheels_and_odometry_agree(self):
        for seed in range(16):
            model, engine = ("mecanum", "omni")[seed % 2], ENGINES[seed // 2 % 2]
            draw = random.Random(seed).uniform
            forward, left, turn = draw(-0.3, 0.3), draw(-0.3, 0.3), draw(-0.8, 0.8)
            radius, rims = 0.04 if model == "omni" else 0.05, rim_speeds(model, forward, left, turn)
            command = simrob.move(forward, left, turn) if seed < 8 else simrob.wheels(*(rim / radius for rim in rims))
            truth, sensors = drive({"model": model}, engine, command, 40)
            with self.subTest(seed):
                yaw = sensors.odometry().yaw
                self.assertAlmostEqual(yaw, 4 * turn, delta=0.13 if engine == "ode" else 0.002)  # ODE must speed up
                place = complex(forward, left) * (cmath.exp(1j * yaw) - 1) / (1j * turn)
                for x, y in (sensors.odometry()[:2], (truth["pose"]["x"], truth["pose"]["y"])):
                    self.assertLess(abs(complex(x, y) - place), 0.03)
                self.assertAlmostEqual(math.remainder(truth["pose"]["yaw"] - yaw, math.tau), 0, delta=0.03)
                np.testing.assert_allclose(sensors["wheels"].values / 2000 * math.tau * radius,
                                           np.array(rims) * yaw / turn, atol=0.03)

    def test_a_mecanum_drive_takes_one_speed_for_each_side(self):
        truth, _ = drive({"model": "mecanum"}, "kinematic", simrob.wheels(-2, 2), 10)
        self.assertAlmostEqual(truth["pose"]["yaw"], 2 * 0.05 / 0.275, places=4)

    def test_other_drives_refuse_to_move_sideways(self):
        self.assertRaisesRegex(ValueError, "cannot obey", drive, {}, "ode", simrob.move(0, 1, 0), 1)


class SystematicError(unittest.TestCase):
    def test_the_robot_curves_while_its_odometry_goes_straight(self):
        robot = {"model": "pioneer", "drive": {"systematic_error": {"wheel_radius": ["-1%", "2%"], "track": "10%"}}}
        for engine in ENGINES:
            truth, sensors = drive(robot, engine, simrob.turn(0.5, 0), 40)
            self.assertAlmostEqual(sensors.odometry().yaw, 0, delta=0.005)
            self.assertAlmostEqual(truth["pose"]["yaw"], sensors.odometry().x * 0.03 / (1.1 * 0.33), delta=0.006)
            truth, sensors = drive(robot, engine, simrob.turn(0, 0.5), 40)
            self.assertAlmostEqual(truth["pose"]["yaw"], sensors.odometry().yaw * 1.005 / 1.1, delta=0.01)

    def test_each_seed_draws_it_and_the_description_hides_it(self):
        robot = {"model": "pioneer", "drive": {"systematic_error": {"track": {"normal": [0, "3%"]}}}}
        self.assertEqual(len({drive(robot, "kinematic", simrob.turn(0, 1), 5, seed)[0]["pose"]["yaw"]
                              for seed in (1, 2, 3, 1)}), 3)
        self.assertEqual(*(simrob.Simulation({"robots": [one]}, manual=True).robot().description
                           for one in (robot, {"model": "pioneer"})))


class Gripper(unittest.TestCase):
    def lift(self, mass):
        """How far a cube has risen, and how far aside it is, after the robot has gripped it and spun round."""
        cube = {"box": [0.04] * 3, "at": [0.38, 0, 0.06], "mass": mass, "friction": 0.5}
        scenario = {"world": {"objects": [cube, {"box": [0.03, 0.03, 0.04], "at": [0.38, 0, 0.02]}]}, "noise": False,
                    "robots": [{"model": "mobile_arm", "sensors": [{"name": "eye", "remove": True}], "links": [
                        {"name": name, "joint": {"start": start}}
                        for name, start in (("upper_arm", -0.287), ("forearm", 1.428), ("hand", -1.141))]}]}
        with simrob.Simulation(scenario, manual=True) as sim:
            for command in (simrob.aim("gripper", 0), simrob.aim("shoulder", -0.6), simrob.turn(0, 1.5)):
                simrob.Send_Command(sim.robot(), command)
                for _ in range(15):
                    sim.step()
            cube, robot = sim.truth()["objects"][0]["pose"], sim.truth()["robots"][0]["pose"]
            return cube["z"] - 0.06, (complex(cube["x"], cube["y"]) / cmath.exp(1j * robot["yaw"])).imag

    def test_it_holds_what_friction_can_hold(self):
        risen, aside = self.lift(0.2)
        self.assertAlmostEqual(risen, 0.3 * math.sin(0.313) + 0.1 * (1 - math.cos(0.313)), delta=0.015)
        self.assertLess(abs(aside), 0.005)
        self.assertLess(self.lift(2)[0], 0.005)  # it weighs more than 2 x 0.5 x 15 N
