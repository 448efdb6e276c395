"""simrob.Simulation, against `simrob run` and against figures worked out by hand."""
import csv
import io
import json
import math
import os
import random
import runpy
import signal
import subprocess
import sys
import threading
import unittest

import numpy as np
from library import BUILD, ROOT, ProgramTest, simrob, timeless, wait_until
from PIL import Image

STARTER = ROOT / "sdk/templates/python/controller.py"
ROOM = {
    "world": {"objects": [{"name": "crate", "box": [0.3, 0.3, 0.3], "at": [0.8, 0, 0.15], "mass": 1, "colour": "blue"},
                          {"name": "wall", "box": [0.2, 8, 1], "at": [4.1, 0, 0.5]}]},
    "robots": [{"name": "rover", "sensors": [{"name": "gps", "type": "gps"}]}],
    "people": [{"name": "ann", "at": [2, 2], "route": [[1, -3], [2, 2]]}],
    "duration": 30,
}
QUIET = {"noise": False}


def wander(sim, ticks, seed=0):
    """Returns the hash."""
    chance = random.Random(seed)
    for _ in range(ticks):
        simrob.Send_Command(sim.robot(), simrob.arc(sim.robot(), chance.uniform(0, 0.8), chance.uniform(-0.2, 0.2)))
        sim.step()
    return sim.result()["hash"]


class SameAsRun(ProgramTest):
    def test_controllers_of_the_scenario(self):
        for scenario, seconds in (("parking", 120), ("convoy", 5), ("crossing", 5)):
            with simrob.Simulation(scenario, seed=3, set={"noise": 2}, duration=seconds) as sim:
                ran = subprocess.run([BUILD / "bin/simrob", "run", scenario, "--seed=3", "--set=noise=2", "--json",
                                      "--headless", f"--duration={seconds}"], capture_output=True, text=True)
                self.assertEqual(timeless(sim.run()), timeless(json.loads(ran.stdout)))

    def test_a_controllers_step_needs_no_change(self):
        expected = self.json("run", "office", "--controller", str(STARTER), "--set=task=null", "--duration=20")
        sim = simrob.Simulation("office", manual=True, set={"task": None, "robots.0.params": None}, duration=20)
        robot = sim.robot()
        starter = runpy.run_path(str(STARTER))
        for _ in range(2):
            controller = starter["Controller"](robot)
            while not sim.done:
                sim.step(controller.step(robot))
            self.assertEqual(timeless(sim.result()), timeless(expected))
            sim.reset()

    def test_a_controller_that_finishes(self):
        code = ("import simrob\nPARAMS = [simrob.Param('far', 'length', '30cm')]\ndef step(robot):\n"
                "    simrob.Send_Command(robot, simrob.wheels(3, 3))\n"
                "    if simrob.Get_Sensors(robot).odometry().x > robot.number('far'): return simrob.Status.GAVE_UP")
        scenario = self.write("two.yaml", "robots: [{name: a, controller: avoid}, {name: b, at: [0, 2]}]\nduration: 4")
        expected = self.json("run", scenario, "--controller", "b=" + self.write("c.py", code), "--param=b.far=50cm",
                             status=1)
        step = runpy.run_path(str(self.folder / "c.py"))["step"]
        sim = simrob.Simulation(self.folder / scenario, manual=["b"], params={"b.far": "50cm"})
        status = None
        while not sim.done:
            status = status or step(sim.robot("b"))
            sim.step(status)
        self.assertEqual(timeless(sim.result()), timeless(expected))
        self.assertEqual(expected["robots"][1]["outcome"], "gave_up")

    def test_reset_forgets_all_earlier_episodes(self):
        sim = simrob.Simulation("parking", seed=1, duration=6)
        for seed in (5, 2, 5):
            sim.step()
            sim.reset(seed)
            self.assertEqual(sim.run()["hash"],
                             self.json("run", "parking", f"--seed={seed}", "--duration=6", status=1)["hash"])
            sim.reset()

    def test_the_trace_has_the_cells_of_the_file(self):
        self.simrob("run", "parking", "--duration=3", "--trace=t.csv", status=1)
        sim = simrob.Simulation("parking", duration=3, trace=True)
        sim.run()
        rows = list(csv.DictReader(io.StringIO(self.read("t.csv"))))
        trace = sim.trace()
        self.assertEqual(list(trace), list(rows[0]))
        for name, cells in trace.items():
            written = [row[name] if cells.dtype == object else float(row[name] or "nan") for row in rows]
            np.testing.assert_array_equal(cells, written, name)

    def test_errors_have_its_messages(self):
        self.write("bad.yaml", "robots:\n  - {model: pioneer, sensors: [{type: sonr}]}")
        self.write("broken.py", "def step(:")
        os.chdir(self.folder)
        self.addCleanup(os.chdir, ROOT)
        for error, status, arguments, options in [
            (simrob.InputError, 2, ["parkin"], {}),
            (simrob.InputError, 2, ["bad.yaml"], {}),
            (simrob.InputError, 2, ["office", "--set", "noise=-1"], {"set": {"noise": -1}}),
            (simrob.InputError, 2, ["office", "--step-budget", "0"], {"step_budget": 0}),
            (simrob.ControllerError, 3, ["office", "--controller", "broken.py"], {"controller": "broken.py"}),
        ]:
            with self.assertRaises(error) as caught:
                simrob.Simulation(arguments[0], **options)
            self.assertIn(f"error: {caught.exception}\n", self.simrob("run", *arguments, status=status).stderr)


class Driving(unittest.TestCase):
    def test_restore_repeats_with_noise_objects_and_people(self):
        sim = simrob.Simulation(ROOM, manual=True, trace=True)
        wander(sim, 10)
        saved = sim.save()
        expected = wander(sim, 30, 1), sim.truth(), sim.trace()["x"].tolist()
        self.assertGreater(expected[1]["objects"][0]["pose"]["x"], 1)
        self.assertNotEqual(wander(sim, 5, 2), expected[0])
        sim.restore(saved)
        self.assertEqual((wander(sim, 30, 1), sim.truth(), sim.trace()["x"].tolist()), expected)

        other = simrob.Simulation(ROOM, seed=9, manual=True)
        other.restore(saved)
        self.assertEqual((other.seed, other.time, wander(other, 30, 1)), (1, 1.0, expected[0]))

    def test_restore_brings_back_an_episode_that_ended(self):
        sim = simrob.Simulation(ROOM, manual=True)
        saved = sim.save()
        sim.step(simrob.Status.DONE)
        self.assertEqual(sim.run()["outcome"], "done")
        self.assertRaisesRegex(simrob.InputError, "ended.*reset", sim.step)
        sim.restore(saved)
        self.assertEqual((sim.done, sim.result()["outcome"]), (False, "running"))

    def test_readings_that_were_taken_stay(self):
        sim = simrob.Simulation(ROOM, manual=True)
        earlier = simrob.Get_Sensors(sim.robot())
        wander(sim, 5)
        self.assertEqual((earlier.time, earlier.odometry().x), (0, 0))
        self.assertGreater(simrob.Get_Sensors(sim.robot()).odometry().x, 0)

    def test_place_moves_robots_and_objects(self):
        sim = simrob.Simulation(ROOM, manual=True, set=QUIET)
        robot = sim.robot()
        sim.place("rover", x=1, y=-2)
        self.assertAlmostEqual(simrob.Get_Sensors(robot)["scan"][90], 4 - 1.06, 3)
        self.assertAlmostEqual(simrob.Get_Sensors(robot)["gps"][1], -2, 3)
        self.assertEqual(simrob.Get_Sensors(robot).odometry().x, 0)
        sim.place("wall", x=3.1)
        self.assertAlmostEqual(simrob.Get_Sensors(robot)["scan"][90], 3 - 1.06, 3)
        sim.place("crate", y=3, yaw=0.5)
        sim.step()
        crate = sim.truth()["objects"][0]["pose"]
        np.testing.assert_allclose([crate[key] for key in ("x", "y", "z", "yaw")], [0.8, 3, 0.15, 0.5], atol=1e-3)
        self.assertRaisesRegex(simrob.InputError, "'wall' is in the way", sim.place, "rover", x=3.1)
        self.assertRaisesRegex(simrob.InputError, "did you mean crate", sim.place, "crat", x=0)
        self.assertRaisesRegex(simrob.InputError, "nan", sim.place, "crate", x=math.nan)
        sim.reset()
        self.assertEqual(sim.truth(), simrob.Simulation(ROOM, manual=True, set=QUIET).truth())

    def test_the_task_and_the_scenario_give_parameters(self):
        task = {"reach": {"goal": [1, 3], "hand_goal": "odometry"}}
        scenario = {"robots": [{"at": [1, 0], "yaw": "90deg", "params": {"gap": "25cm", "side": "left"}}], "task": task}
        robot = simrob.Simulation(scenario, manual=True).robot()
        np.testing.assert_allclose(robot.point("goal"), [3, 0, 0], atol=1e-9)
        self.assertEqual((robot.number("gap"), robot.text("side")), (0.25, "left"))
        self.assertRaisesRegex(LookupError, "did you mean gap", robot.number, "gaps")

    def test_a_saved_state_holds_its_trace_and_the_commands_sent(self):
        sim = simrob.Simulation(ROOM, manual=True, trace=True)
        start = sim.save()
        wander(sim, 5)
        simrob.Send_Command(sim.robot(), simrob.turn(-0.3, 0))
        later = sim.save()
        sim.step()
        expected = sim.trace(), sim.result()["hash"]
        sim.restore(start)
        wander(sim, 8, seed=1)
        sim.restore(later)
        sim.step()
        np.testing.assert_equal((sim.trace(), sim.result()["hash"]), expected)
        other = simrob.Simulation(ROOM, manual=True, duration=1)
        self.assertRaisesRegex(simrob.InputError, "other settings", other.restore, later)

    def test_a_mistyped_parameter_is_named(self):
        sim = simrob.Simulation("office", manual=True, params={"sped": 0.2})
        with self.assertRaisesRegex(simrob.InputError, "did you mean speed"):
            runpy.run_path(STARTER)["Controller"](sim.robot())

    def test_a_lidars_level_row_is_a_plain_scan(self):
        flat = {"type": "laser", "at": [0, 0, 0.8], "beams": 5, "fov": 1}
        sensors = [flat | {"name": "flat"}, flat | {"name": "rows", "rows": 4, "elevation": [-0.4, 0.2]}]
        sim = simrob.Simulation(ROOM | QUIET | {"robots": [{"sensors": sensors}]}, manual=True)
        readings = simrob.Get_Sensors(sim.robot())
        np.testing.assert_allclose(readings["rows"].level_row(), readings["flat"])
        np.testing.assert_allclose(readings["rows"].bearings(), [-0.5, -0.25, 0, 0.25, 0.5] * 4)

    def test_the_result_outlasts_closing(self):
        with simrob.Simulation(ROOM, duration=0.5) as sim:
            result = sim.run()
        self.assertEqual(sim.result(), result)

    def test_the_picture_shows_things_where_they_are(self):
        roof = {"box": [9, 9, 0.1], "at": [0, 0, 2]}
        objects = [ROOM["world"]["objects"][0] | {"colour": [0, 1, 0]}, roof]
        sim = simrob.Simulation({"world": {"objects": objects}, "robots": ROOM["robots"]}, manual=True)
        for y, is_above in ((1, True), (-1, False)):
            sim.place("crate", x=1, y=y)
            picture = sim.picture(200, 200, span=4)
            pixels = np.asarray(picture).astype(int)
            rows, columns = np.nonzero(pixels[:, :, 1] > 2 * pixels[:, :, [0, 2]].max(axis=2) + 50)
            self.assertAlmostEqual(np.median(columns), 150, delta=8)
            self.assertEqual(np.median(rows) < 100, is_above)
        np.testing.assert_array_equal(np.asarray(Image.open(io.BytesIO(picture._repr_png_())))[:, :, :3], pixels)
        self.assertRaisesRegex(simrob.InputError, "4096", sim.picture, 0)

    def test_mistakes_are_named(self):
        sim = simrob.Simulation("convoy", manual=[""])
        names = [robot["name"] for robot in sim.truth()["robots"]]
        self.assertRaisesRegex(simrob.InputError, "runs its own controller", sim.robot, names[1])
        self.assertRaisesRegex(simrob.InputError, "unknown robot 'x'", sim.robot, "x")
        self.assertRaisesRegex(simrob.InputError, f"'{names[1]}' runs a controller", sim.save)
        self.assertRaisesRegex(simrob.InputError, "no trace", sim.trace)
        self.assertRaisesRegex(simrob.InputError, "whole number", sim.reset, -1)
        self.assertRaisesRegex(TypeError, "step takes", sim.step, 0.5)
        self.assertRaisesRegex(simrob.InputError, "unknown robot 'x'", simrob.Simulation, "office", manual=["x"])
        self.assertRaisesRegex(TypeError, "cannot hold", simrob.Simulation, {"robots": object()})
        sim.close()
        self.assertRaisesRegex(simrob.InputError, "closed", sim.step)

    def test_a_clamped_command_is_a_warning(self):
        sim = simrob.Simulation(ROOM, manual=True)
        simrob.Send_Command(sim.robot(), simrob.turn(50, 0))
        self.assertWarnsRegex(UserWarning, "1.2 m/s", sim.step)

    def test_threads_each_run_their_own(self):
        expected = [wander(simrob.Simulation("clutter", seed, manual=True, set={"task": None}), 20)
                    for seed in range(4)]
        first = simrob.Simulation("clutter", manual=True, set={"task": None})
        sims = [simrob.Simulation("clutter", manual=True, set={"task": None}, share=first) for _ in expected]
        hashes = {}

        def work(seed):
            sims[seed].reset(seed)
            hashes[seed] = wander(sims[seed], 20)
        threads = [threading.Thread(target=work, args=[seed]) for seed in range(4)]
        for action in (threading.Thread.start, threading.Thread.join):
            list(map(action, threads))
        self.assertEqual(hashes, dict(enumerate(expected)))


class InAnotherProcess(ProgramTest):
    def python(self, code, package=BUILD / "python"):
        process = subprocess.Popen([sys.executable, "-B", "-c", code], cwd=self.folder, text=True,
                                   env=self.environment | {"PYTHONPATH": str(package)}, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def test_a_crash_is_an_exception_and_has_a_result(self):
        crash = self.folder / self.write("crash.py", "import os\ndef step(robot): os._exit(7)")
        sim = simrob.Simulation({"robots": [{}]}, controller=crash)
        self.assertRaisesRegex(simrob.ControllerError, r"tick 0.*exit\(7\)", sim.step)
        self.assertEqual((sim.done, sim.result()["outcome"]), (True, "controller_error"))

    def test_ctrl_c_stops_a_run_and_a_wait_for_a_controller(self):
        self.write("stuck.py", "import time\ndef step(robot):\n    open('began', 'w')\n    time.sleep(1000)")
        for options in ("", ", controller='stuck.py', step_budget=1000"):
            process = self.python("import signal, simrob\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
                                  f"sim = simrob.Simulation({{'robots': [{{}}]}}, duration=1e8{options})\n"
                                  "try:\n"
                                  f"    {'pass' if options else 'open(%r, %r)' % ('began', 'w')}\n    sim.run()\n"
                                  "except KeyboardInterrupt:\n    print('stopped')")
            wait_until((self.folder / "began").exists)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.communicate(timeout=60)[0], "stopped\n")
            (self.folder / "began").unlink()

    def test_python_may_end_while_a_daemon_thread_steps(self):
        process = self.python("import simrob, threading\nsim = simrob.Simulation('office', manual=True, duration=1e5)\n"
                              "sim.step()\nthreading.Thread(target=sim.run, daemon=True).start()\n"
                              "threading.Event().wait(0.1)")
        self.assertEqual((process.communicate(), process.returncode), (("", ""), 0))

    def test_a_fork_cannot_step_its_parents_controllers(self):
        process = self.python("""
import os, simrob
sim = simrob.Simulation('office', duration=1)
if os.fork() == 0:
    try:
        sim.step()
    except simrob.SystemFailure:
        sim.reset()
        print(sim.run()['hash'], flush=True)
    os._exit(0)
os.wait()
print(sim.run()['hash'])""")
        expected = self.json("run", "office", "--duration=1", "--headless", status=1)["hash"]
        self.assertEqual(process.communicate()[0].split(), [expected] * 2)

    def test_it_leaves_the_process_as_it_was(self):
        process = self.python("""
import os, re, sys
def state():
    status = open('/proc/self/status').read()
    children = ''.join(open(f'/proc/self/task/{task}/children').read() for task in os.listdir('/proc/self/task'))
    masks = re.findall(r'Sig(?:Blk|Ign|Cgt).*|Cpus_allowed:.*', status)
    return masks, os.listdir('/proc/self/fd'), children, os.getcwd()
before = state()
import simrob
with simrob.Simulation('parking', duration=2) as sim:
    sim.run()
    libraries = open('/proc/self/maps').read()
assert state() == before, (state(), before)
assert 'libode' in libraries and not re.search('Ogre|SDL|libX11|libGL', libraries)""")
        self.assertEqual(process.communicate(), ("", ""))

    def test_controllers_need_no_compiled_part(self):
        process = self.python("from simrob import *\nimport simrob\nprint(turn(1, 0).speed)\nsimrob.Simulation",
                              ROOT / "sdk/python")
        printed, errors = process.communicate()
        self.assertEqual(printed, "1\n")
        self.assertIn("needs the compiled part", errors)
