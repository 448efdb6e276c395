"""Controllers in Python."""
import csv
import textwrap
import unittest

from program import SANITIZED, ProgramTest, compile_plugin

ROBOT = """duration: 2
world: {objects: [{box: [0.2, 2, 1], at: [2.1, 0, 0.5]}]}
robots:
  - name: rob
    model: jackal
    servos: [{name: pan, at: [0.1, 0, 0.4], range: [-1, 0.5]}]
    sensors: [{name: scan, beams: 5, fov: 180deg}, {name: eye, preset: srf08, link: pan, yaw: 0.25},
              {type: radio, size: 2}]
  - {name: other, model: puck, at: [0, 3], sensors: [{type: radio, size: 2}]}
"""

# Each reports all that it is told, and commands from what it reads.
TWIN_IN_PYTHON = """
import dataclasses
import simrob
PARAMS = [simrob.Param("gain", "length", "50cm"), simrob.Param("goal", "point", "[1, 2]"),
          simrob.Param("unset", "flag")]

def step(robot):
    body, sensors = robot.description, simrob.Get_Sensors(robot)
    values = {"seed": robot.seed, "period": robot.period, "goal_y": robot.point("goal")[1],
              "has": robot.has("unset"), "count": sensors["eye"].count, "age": sensors.time - sensors["eye"].time}
    for part in (body, sensors["eye"].sensor, body.actuators[0]):
        values.update({name: value for name, value in dataclasses.asdict(part).items() if isinstance(value, float)})
    simrob.Send_Report(robot, body.drive + sensors["eye"].sensor.link, values)
    simrob.Send_Command(robot, simrob.wheels(robot.number("gain") * sensors["scan"].range(2), sensors.odometry().x))
    simrob.Send_Command(robot, simrob.aim("pan", sensors["eye"].range() - 2))
    simrob.Send_Command(robot, simrob.broadcast("radio", [sensors.time]))
    return simrob.Status.DONE if sensors.time > 1 else None
"""
TWIN_IN_CPP = """
#include <simrob/controller.hpp>
#define OF(part, name) {#name, part.name}
struct Twin { simrob::Status step(simrob::Robot& robot) {
    const SimrobRobot& b = robot.description();
    const auto sensors = Get_Sensors(robot);
    const SimrobSensor& s = sensors["eye"].sensor();
    const SimrobActuator& a = *b.actuators[0];
    Send_Report(robot, {std::string(b.drive) + s.link, {
        {"seed", robot.seed()}, {"period", robot.period()}, {"goal_y", robot.point("goal")[1]},
        {"has", robot.has("unset")},
        {"count", sensors["eye"].count()}, {"age", sensors.time() - sensors["eye"].time()},
        OF(b, wheel_radius), OF(b, track), OF(b, wheelbase), OF(b, max_speed), OF(b, max_turn_rate), OF(b, max_accel),
        OF(b, max_steer), OF(b, max_steer_rate), OF(b, speed_noise), OF(b, steer_noise), OF(b, min_x), OF(b, max_x),
        OF(b, track_factor),
        OF(b, min_y), OF(b, max_y), OF(b, swing_radius), OF(b, height), OF(s, x), OF(s, y), OF(s, z), OF(s, yaw),
        OF(s, pitch), OF(s, roll), OF(s, rate), OF(s, min_range), OF(s, max_range), OF(s, field_of_view),
        OF(s, first_beam), OF(s, beam_step), OF(s, sigma), OF(a, least), OF(a, most), OF(a, max_rate)}});
    Send_Command(robot, simrob::wheels(robot.number("gain") * sensors["scan"].range(2), sensors.odometry().x));
    Send_Command(robot, simrob::aim("pan", sensors["eye"].range() - 2));
    Send_Command(robot, simrob::broadcast("radio", {sensors.time()}));
    return sensors.time() > 1 ? simrob::Status::done : simrob::Status::running;
}};
SIMROB_CONTROLLER(Twin, "", {{"gain", "length", "50cm", ""}, {"goal", "point", "[1, 2]", ""},
                             {"unset", "flag", nullptr, ""}})
"""


class Python(ProgramTest):
    def run_script(self, script, *options, status=0):
        self.write("my.py", textwrap.dedent(script).lstrip("\n"))
        return self.json("run", self.write("s.yaml", ROBOT), "--controller", "my.py", *options, status=status)

    def report(self, statement, *options):
        script = f"import simrob\ndef step(robot):\n    sensors = simrob.Get_Sensors(robot)\n    {statement}\n"
        return self.run_script(script, *options, status=3)["robots"][0]["reason"]

    def test_it_is_told_and_does_the_same_as_a_plugin(self):
        compile_plugin(self.folder / self.write("twin.cpp", TWIN_IN_CPP), self.folder / "twin.so", "-w")
        in_python = self.run_script(TWIN_IN_PYTHON, "--trace", "python.csv")
        in_cpp = self.json("run", "s.yaml", "--controller", "twin.so", "--trace", "cpp.csv")
        self.assertEqual(in_python["hash"], in_cpp["hash"])
        self.assertEqual(in_python["robots"][0]["outcome"], "done")
        python_rows, cpp_rows = (list(csv.DictReader(self.read(name).splitlines()))
                                 for name in ("python.csv", "cpp.csv"))
        self.assertEqual(python_rows, cpp_rows)
        self.assertEqual(python_rows[3]["radio.from[0]"], "0")
        self.assertEqual(self.run_script(TWIN_IN_PYTHON, "--in-process")["hash"], in_cpp["hash"])

    def test_a_scan_is_a_numpy_array(self):
        result = self.run_script("""
            import numpy as np
            import simrob

            class Scanner:
                def step(self, robot):
                    scan = simrob.Get_Sensors(robot)["scan"]
                    assert np.isinf(np.asarray(scan)).tolist() == [True, True, False, True, False], scan
                    assert np.allclose(scan.ranges()[:3], [30, 30, 2 - 0.055], atol=0.01)
                    assert np.allclose(np.degrees(scan.bearings()), [-90, -45, 0, 45, 90])
                    simrob.Send_Command(robot, simrob.turn(scan.ranges().min() / 1000, np.float32(0)))
                    simrob.Send_Report(robot, "seen", drawings=[simrob.Drawing("dots", np.ones((4, 2)))])
            """, "--set", "robots.other={name: other, model: minibaja, at: [0, 3]}")
        self.assertEqual(result["robots"][0]["state"], "seen")

    def test_a_traceback_ends_at_the_students_line(self):
        for statement, cause in [("1 / 0", "ZeroDivisionError"), ("sensors['scna']", "did you mean scan"),
                                 ("exit()", "called exit"), ("sensors['scan'][5]", "no value 5"),
                                 ("simrob.Send_Command(robot, simrob.turn(sensors['scan'][0], 0))", "is infinite"),
                                 ("simrob.Send_Command(robot, simrob.steer(1, 0))", "send simrob.turn instead"),
                                 ("simrob.Send_Command(robot, simrob.turn('fast', 0))", "not a number"),
                                 ("simrob.Send_Command(robot, (1, 0))", "expected a command"),
                                 ("simrob.get_sensors(robot)", "did you mean Get_Sensors"),
                                 ("import not_installed", "virtual environment"),
                                 ("input()", "add --in-process"),
                                 ("while True: pass", "budget of 0.5 s")]:
            with self.subTest(statement):
                report = self.report(statement, "--step-budget", "0.5")
                self.assertRegex(report, f"^robot 'rob', tick 0 .*{cause}")
                self.assertEqual(report.count("File "), 1, report)
                self.assertIn('my.py", line 4, in step', report)

    def test_numbered_sensors_do_not_crowd_out_the_others_in_a_message(self):
        report = self.report("sensors['laser']", "--set", "robots=[{model: pioneer}]")
        self.assertIn("Known: sonar_0 to sonar_15, scan", report)

    @unittest.skipIf(SANITIZED, "a sanitized host sets no memory limit")
    def test_a_runaway_allocation_is_stopped(self):
        report = self.report("[bytearray(10**6) for _ in iter(int, 1)]", "--memory-limit", "200MB")
        self.assertRegex(report, "(?s)out of memory.*line 4")

    def test_a_stand_in_for_a_missing_python_is_not_blamed_on_the_controller(self):
        self.environment["SIMROB_PYTHON"] = str(self.folder / self.write("python", "#!/bin/sh\nexit 127\n"))
        (self.folder / "python").chmod(0o755)
        self.assertIn("install Python 3", self.simrob("run", "line", "--controller", self.write("my.py", ""),
                                                      status=4).stderr)

    def test_mistakes_in_the_file_are_explained(self):
        for script, cause in [("def step(robot)\n", "(?s)SyntaxError.*line 1"), ("x = 1\n", "no `step`"),
                              ("class A:\n def step(s, r): pass\nclass B:\n def step(s, r): pass", "A, B"),
                              ("PARAMS = ['speed']\ndef step(r): pass", "PARAMS must be"),
                              ("from simrob import *\nPARAMS = [Param('k', 'float')]\ndef step(r): pass", "'number'"),
                              ("def step(r): pass\nclass Controller:\n def step(s, r): pass", "both a function"),
                              ("import threading\nt = threading.Thread(target=lambda: 1 / 0)\n"
                               "def step(r): t.start(); t.join()", "(?s)tick 0.*ZeroDivisionError.*line 2"),
                              ("def step(robot): return 0.5, 0", "Send_Command")]:
            errors = self.simrob("run", "line", "--controller", self.write("bad.py", script), status=3).stderr
            self.assertRegex(errors, cause)
        self.environment["SIMROB_PYTHON"] = "no-such-python"
        self.assertIn("install Python 3", self.simrob("run", "line", "--controller", "bad.py", status=4).stderr)

    def test_robots_share_no_globals_and_unseeded_chance_repeats(self):
        self.write("tally.py", "ticks = []")
        script = """
            import random
            import simrob
            import tally

            def step(robot):
                print("{not json")
                tally.ticks.append(1)
                simrob.Send_Report(robot, str(len(tally.ticks)))
                simrob.Send_Command(robot, simrob.turn(0.1 * random.random(), hash("text") % 3))
            """
        first, again = (self.run_script(script, "--controller", "other=my.py") for _ in range(2))
        self.assertEqual([robot["state"] for robot in first["robots"]], ["20", "20"])
        self.assertEqual(first["hash"], again["hash"])
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["my.py", "s.yaml", "tally.py"])

    def test_each_robot_replays_alone_whatever_it_draws_or_imports_and_when(self):
        self.write("lib/tally.py", "ticks = []")
        script = """
            import random
            import numpy as np
            import simrob
            BIAS = random.random()

            def step(robot):
                from lib import tally
                tally.ticks.append(1)
                simrob.Send_Report(robot, f"{len(tally.ticks)} {BIAS}")
                simrob.Send_Command(robot, simrob.turn(0.1 * BIAS * random.random(), np.random.rand()))
            """
        results = [self.run_script(script, "--controller", "other=my.py", "--seed", seed, "--record", "run.db")
                   for seed in "12"]
        counts, biases = zip(*(robot["state"].split() for result in results for robot in result["robots"]))
        self.assertEqual((set(counts), len(set(biases))), ({"20"}, 4))
        for robot in ("rob", "other"):
            self.simrob("replay", "run.db", "--controller", robot + "=my.py")

    def test_it_may_take_its_time_to_clean_up_and_leave_threads_running(self):
        self.run_script("""
            import atexit, threading, time
            log = open("log.txt", "w")
            atexit.register(lambda: (time.sleep(0.7), log.write("saved")))
            threading.Thread(target=time.sleep, args=[1000]).start()
            def step(robot): pass
            """, "--step-budget", "0.3")
        self.assertEqual(self.read("log.txt"), "saved")

    def test_a_file_that_a_library_hides_gets_a_warning(self):
        self.write("signal.py", "")
        self.write("my.py", "def step(robot): pass")
        errors = self.simrob("run", self.write("s.yaml", ROBOT), "--controller", "my.py").stderr
        self.assertIn("`import signal` gives the library", errors)

    def test_inspect_lists_its_parameters(self):
        described = self.json("inspect", self.write("twin.py", '"""A twin."""' + TWIN_IN_PYTHON))
        self.assertEqual((described["summary"], described["params"][0]["default"]), ("A twin.", "50cm"))
