"""run --watch, headless: each load prints a result."""
import json
import signal

from program import INTERRUPTED, ProgramTest, compile_plugin, wait_until

PLUGIN = """#include <memory>
#include <simrob/controller.hpp>
inline double& shared_speed() { static auto speed = std::make_shared<double>(SPEED); return *speed; }
struct Go { simrob::Status step(simrob::Robot& r) { Send_Command(r, simrob::turn(shared_speed(), 0)); return {}; } };
SIMROB_CONTROLLER(Go, "")
"""
SCRIPT = "import simrob, settings\ndef step(robot): simrob.Send_Command(robot, simrob.turn(settings.SPEED, 0))"
SCENARIO = "duration: 2\nnoise: false\nphysics: {engine: kinematic}\nrobots: [{model: rover.yaml, controller: %s}]"
ROVER = "drive: {type: differential, track: 0.3, wheel_radius: 0.1, max_speed: %s}"


class Watch(ProgramTest):
    def results(self):
        return [json.loads(line)["robots"][0] for line in self.read("out").splitlines(keepends=True) if "\n" in line]

    def expect_distance(self, distance):
        wait_until(lambda: any(abs(result["distance"] - distance) < 1e-6 for result in self.results()[-1:]))

    def build(self, speed):
        compile_plugin(self.folder / self.write("go.cpp", PLUGIN), self.folder / "go.so", f"-DSPEED={speed}")

    def test_a_rebuilt_plugin_and_edited_files_take_effect_and_broken_ones_do_not(self):
        self.build(0.25)
        self.write("rover.yaml", ROVER % 1)
        host = self.start("run", self.write("s.yaml", SCENARIO % "go.so"), "--watch", "--json", "--in-process")
        self.expect_distance(0.5)
        self.build(0.75)
        self.expect_distance(1.5)

        runs = len(self.results())
        self.write("rover.yaml", ROVER % "fast")
        wait_until(lambda: "rover.yaml:1: max_speed" in self.read("err"))
        self.assertEqual(len(self.results()), runs)
        self.write("rover.yaml", ROVER % 0.1)
        self.expect_distance(0.2)
        host.send_signal(signal.SIGINT)
        self.assertEqual(host.wait(60), INTERRUPTED)

    def test_it_waits_for_a_missing_file_and_sees_the_modules_beside_a_script(self):
        self.write("rover.yaml", ROVER % 1)
        self.write("settings.py", "SPEED = 0.3")
        self.start("run", self.write("s.yaml", SCENARIO % "go.py"), "--watch", "--json", "--record", "run.db")
        wait_until(lambda: "no such file" in self.read("err"))
        self.write("go.py", SCRIPT)
        self.expect_distance(0.6)
        self.write("settings.py", "SPEED = 1 / 0")
        wait_until(lambda: "ZeroDivisionError" in self.read("err"))
        self.write("settings.py", "SPEED = 0.4")
        self.expect_distance(0.8)
        self.assertAlmostEqual(self.json("replay", "run.db")["robots"][0]["distance"], 0.8)

        self.write("settings.py", "from lib.gains import SPEED")
        wait_until(lambda: "No module named 'lib" in self.read("err"))
        for speed in (0.25, 0.125):
            self.write("lib/gains.py", f"SPEED = {speed}")
            self.expect_distance(2 * speed)

    def test_a_value_is_unused_while_its_parameter_is_not_in_the_code_but_a_misspelt_name_is_refused(self):
        drives = "import simrob\ndef step(robot): simrob.Send_Command(robot, simrob.turn(%s, 0))\n"
        self.write("rover.yaml", ROVER % 1)
        tunable = drives % "robot.number('speed')" + "PARAMS = [simrob.Param('speed', 'speed', 0.1)]"
        self.write("go.py", tunable)
        self.start("run", self.write("s.yaml", SCENARIO % "go.py, params: {speed: 0.3}"), "--watch", "--json")
        self.expect_distance(0.6)
        self.write("go.py", drives % 0.5)
        self.expect_distance(1)
        self.assertIn("has no parameter 'speed'", self.read("err"))
        self.write("go.py", tunable)
        self.expect_distance(0.6)

        self.write("s.yaml", SCENARIO % "go.py, params: {sped: 0.3}")
        wait_until(lambda: "unknown parameter 'sped'" in self.read("err"))
