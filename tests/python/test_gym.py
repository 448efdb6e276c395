"""simrob.gym, and the manual's page on it. `./dev test-gym` runs this with Gymnasium; without it, it is skipped."""
import importlib.util
import json
import os
import re
import runpy
import unittest
import warnings

import numpy as np
from library import ROOT, ProgramTest, simrob, wait_until

HAS_GYMNASIUM = importlib.util.find_spec("gymnasium") is not None or "SIMROB_TEST_GYM" in os.environ
needs_gymnasium = unittest.skipUnless(HAS_GYMNASIUM, "needs Gymnasium; run ./dev test-gym")
SENSORS = ["scan", "odometry", "goal"]


def corridor(task, **more):
    """A wall stands 3 m ahead. The robot is 0.44 m long."""
    return {"world": {"objects": [{"box": [0.2, 8, 1], "at": [3.1, 0, 0.5]}]}, "robots": [{}], "task": task,
            "noise": False, **more}


def roll_out(env, action, seed=1):
    env.reset(seed=seed)
    steps = [env.step(action)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(action))
    return sum(step[1] for step in steps), *steps[-1][2:]


@needs_gymnasium
class Environments(unittest.TestCase):
    def test_they_pass_gymnasiums_checks(self):
        import gymnasium
        from gymnasium.utils.env_checker import check_env
        for scenario in ("clutter", "parking", "line", "playpen", "tetra_l2j", "convoy", "crossing"):
            with self.subTest(scenario), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make("simrob.gym:SimRob-v0", scenario=scenario).unwrapped)

    def test_an_observation_follows_from_the_geometry(self):
        env = simrob.gym.Env(corridor({"reach": {"goal": [0, 3.6], "hand_goal": "odometry"}}), sensors=SENSORS)
        observation, _ = env.reset()
        self.assertEqual(observation.shape, (181 + 2 + 3,))
        np.testing.assert_allclose(observation[[0, 90]], [1, 2.94 / 30], atol=1e-4)
        np.testing.assert_allclose(observation[-5:], [0, 0, 0.5, 0, 1], atol=1e-6)
        for _ in range(10):
            observation = env.step([0.5, 0])[0]
        self.assertAlmostEqual(observation[-5], 0.5, 2)

    def test_success_and_failure_terminate_and_time_truncates(self):
        reward, *end = roll_out(simrob.gym.Env(corridor({"reach": {"goal": [2, 0], "within": 0.5}})), [0.5, 0])
        self.assertEqual(end, [True, False, {"is_success": True}])
        self.assertAlmostEqual(reward, 1.5 / 0.44 + 10, delta=0.03)

        reward, *end = roll_out(simrob.gym.Env(corridor({"reach": {"goal": [9, 0]}})), [0.5, 0])
        self.assertEqual(end, [True, False, {"is_success": False}])
        self.assertAlmostEqual(reward, (3 - 0.18) / 0.44 - 1 - 10, delta=0.03)

        reward, *end = roll_out(simrob.gym.Env(corridor({"reach": {"goal": [9, 0]}}, duration=1)), [0, 0])
        self.assertEqual(end, [False, True, {"is_success": False}])
        self.assertAlmostEqual(reward, 0, 3)

        reward, *end = roll_out(simrob.gym.Env(corridor("survive", duration=1)), [0, 0])
        self.assertEqual(end, [False, True, {"is_success": True}])
        self.assertAlmostEqual(reward, 10, 2)

    def test_each_tasks_reward_prefers_progress(self):
        for scenario, good, bad in [("parking", [0.3, -0.3], [0.3, 0.3]), ("playpen", [0.5, 0], [0, 0]),
                                    ("clutter", [0.5, 0], [-0.5, 0])]:
            env = simrob.gym.Env(scenario, duration=1.5, set={"robots.0.yaw": 0})
            self.assertGreater(roll_out(env, good)[0], roll_out(env, bad)[0] + 0.05, scenario)

    def test_a_well_parked_car_ends_its_episode(self):
        env = simrob.gym.Env("parking", set={"world.objects.parked.remove": True, "robots.baja.at": [0, 0.95],
                                             "robots.baja.yaw": 0})
        _, *end = roll_out(env, [0, 0])
        self.assertEqual(end, [True, False, {"is_success": True}])
        self.assertLess(env.simulation.time, 2)

    def test_no_action_is_beyond_the_robots_limits(self):
        for model in ("pioneer", "jackal", "minibaja", "tetra_l2j"):
            env = simrob.gym.Env({"robots": [{"model": model}]})
            env.reset()
            with self.subTest(model), warnings.catch_warnings():
                warnings.simplefilter("error")
                for signs in ([1], [-1], [1, -1]):
                    self.assertFalse(env.step(np.resize(signs, env.action_space.shape))[2])

    def test_a_step_follows_the_simulation_wherever_that_was_put(self):
        env = simrob.gym.Env("clutter", seed=1)
        env.reset()
        robot, saved = env.simulation.robot(), env.simulation.save()
        first = env.step([0.5, 0])
        self.assertGreater(simrob.Get_Sensors(robot).odometry().x, 0)
        env.reset(seed=2)
        env.simulation.restore(saved)
        np.testing.assert_equal(env.step([0.5, 0]), first)
        env.reset(seed=1)
        env.simulation.place("pioneer", x=3, y=2.5)
        self.assertAlmostEqual(env.step([0, 0])[1], 0, 2)

    def test_anothers_verdict_only_truncates(self):
        scenario = {"robots": [{"params": {"speed": 0.5}}, {"name": "b", "at": [0, 3]}],
                    "task": {"reach": {"goal": [1, 0]}}}
        self.assertEqual(roll_out(simrob.gym.Env(scenario, agent="b"), [0, 0])[1:3], (False, True))

    def test_make_vec_gives_our_own(self):
        import gymnasium
        self.assertIsInstance(gymnasium.make_vec("SimRob-v0", 2, scenario="clutter"), simrob.gym.VectorEnv)

    def test_a_reward_of_ones_own_sees_the_simulation(self):
        env = simrob.gym.Env(corridor(None, duration=1), reward=lambda sim: sim.truth()["time"])
        self.assertAlmostEqual(roll_out(env, [0, 0])[0], sum(range(11)) / 10)

    def test_a_vector_goes_as_its_single_environments_do(self):
        options = {"sensors": SENSORS, "duration": 4}
        singles = [simrob.gym.Env("clutter", **options) for _ in range(5)]
        vector = simrob.gym.VectorEnv("clutter", 5, threads=3, **options)
        np.testing.assert_array_equal(vector.reset(seed=7)[0],
                                      [env.reset(seed=7 + i)[0] for i, env in enumerate(singles)])
        chance = np.random.default_rng(1)
        ended, endings = [False] * 5, np.zeros(2)
        for _ in range(100):
            actions = chance.uniform([0.5, -0.3], [1, 0.3], (5, 2)).astype(np.float32)
            stepped = vector.step(actions)
            self.assertIn(stepped[0], vector.observation_space)
            for i, env in enumerate(singles):
                expected = (env.reset()[0], 0, False, False) if ended[i] else env.step(actions[i])[:4]
                np.testing.assert_equal([part[i] for part in stepped[:4]], list(expected))
                ended[i] = any(expected[2:])
                endings += expected[2:]
        self.assertTrue(endings.all())

    def test_mistakes_are_named(self):
        self.assertRaisesRegex(LookupError, "did you mean scan", simrob.gym.Env, "clutter", sensors=["scna"])
        self.assertRaisesRegex(simrob.InputError, "hand_goal", simrob.gym.Env, "parking", sensors=["goal"])
        env = simrob.gym.Env("clutter")
        self.assertRaisesRegex(Exception, "call reset", env.step, [0, 0])
        env.reset()
        self.assertRaisesRegex(ValueError, r"shape \(2,\).*shape \(3,\)", env.step, [0, 0, 0])
        self.assertRaisesRegex(ValueError, "NaN", env.step, [np.nan, 0])
        env = simrob.gym.Env("clutter", set={"robots.0.drive.max_speed": {"uniform": [0.5, 1]}})
        self.assertRaisesRegex(simrob.InputError, "spaces are fixed", env.reset, seed=2)


class Tutorial(ProgramTest):
    """With weights that steer for the goal, in place of learnt ones."""

    def setUp(self):
        super().setUp()
        page = (ROOT / "docs/gymnasium.md").read_text()
        for code, name in re.findall(r"```python\n(# (\w+\.py)\n.*?)```", page, re.DOTALL):
            self.write(name, code)
        self.layers = [np.array(layer, "f4") for layer in (
            np.outer([1, -1], np.eye(42)[41]), [0, 0], np.eye(2), [0, 0], [[0, 0], [1, -1]], [0.5, 0])]
        np.savez(self.folder / "policy.npz", *self.layers)
        self.empty_room = ["--set=world.objects.crate.remove=true", "--set=world.objects.barrel.remove=true"]

    def test_the_policy_runs_through_run_batch_and_serve(self):
        options = ["clutter", *self.empty_room]
        ran = self.json("run", *options, "--controller=policy.py")
        self.assertEqual(self.json("batch", *options, "--controller=policy.py", "--seeds=1..2")["successes"], 2)
        server = self.start("serve", *options, "--link=tcp:0", "--lockstep", "--json")
        wait_until(lambda: "serving on" in self.read("err"))
        self.simrob("drive", *options, "--controller=policy.py", "--link", re.search(r"tcp:\S+", self.read("err"))[0])
        self.assertEqual(server.wait(60), 0)
        self.assertAlmostEqual(json.loads(self.read("out"))["sim_time"], ran["sim_time"], delta=0.2)

    @needs_gymnasium
    def test_the_policy_does_the_same_as_in_training(self):
        env = simrob.gym.Env("clutter", sensors=SENSORS,
                             set={"world.objects.crate.remove": True, "world.objects.barrel.remove": True})
        step = (env.reset(seed=1)[0], 0, False)
        w1, b1, w2, b2, w3, b3 = self.layers
        while not step[2]:
            step = env.step(w3 @ np.maximum(w2 @ np.maximum(w1 @ step[0] + b1, 0) + b2, 0) + b3)
        ran = self.json("run", "clutter", *self.empty_room, "--controller=policy.py", "--seed=1")
        self.assertEqual(env.simulation.result()["hash"], ran["hash"])

    @needs_gymnasium
    def test_the_first_example_runs(self):
        self.assertEqual(runpy.run_path(str(self.folder / "look.py"))["env"].observation_space.shape, (42,))


@needs_gymnasium
class Cameras(unittest.TestCase):
    def test_an_image_is_observed_under_its_name_and_alike_in_a_vector(self):
        from simrob.gym import Env, VectorEnv
        scene = corridor(None, robots=[{"model": "camera_rover"}], duration=2)
        env, vector = Env(scene), VectorEnv(scene, 2)
        one, many = env.reset(seed=2)[0], vector.reset(seed=1)[0]
        self.assertTrue(env.observation_space.contains(one))
        self.assertEqual(many["eye"].shape, (2, 120, 160, 3))
        self.assertGreater(one["eye"].std(), 0)
        np.testing.assert_array_equal(many["eye"][1], one["eye"])
