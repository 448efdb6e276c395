import csv
import shutil
import signal
import subprocess

from program import BUILD, INTERRUPTED, PROBE, SIMROB, SO, WINDOWS, ProgramTest

WALL = """\
world:
  objects: [{name: wall, box: [0.2, 10, 2], at: [6.05, 0, 1]}]
robots: [{name: baja, model: minibaja, controller: constant, params: {speed: 0.9}}]
physics: {engine: kinematic}
duration: 2
noise: false
"""


class Run(ProgramTest):
    def test_without_a_display_the_demo_runs_headless_and_prints_the_result(self):
        finished = self.simrob("run", "parking")
        self.assertRegex(finished.stdout, r"success.*\n.*parked 2\d cm from the kerb")
        self.assertIn("headless", finished.stderr)

    def test_json_holds_the_truth_the_odometry_and_the_readings(self):
        result = self.json("run", self.write("wall.yaml", WALL), "--headless", "--in-process", "--seed", "7")
        self.assertEqual((result["outcome"], result["seed"], result["sim_time"]), ("timeout", 7, 2))
        self.assertRegex(result["hash"], "^[0-9a-f]{16}$")
        self.assertGreater(result["wall_time"], 0)
        robot, = result["robots"]
        self.assertEqual((robot["name"], robot["contacts"], robot["metrics"]), ("baja", 0, {}))
        self.assertAlmostEqual(robot["pose"]["x"], 1.8)
        self.assertAlmostEqual(robot["distance"], 1.8)
        self.assertAlmostEqual(robot["odometry"]["x"], 1.8, delta=0.002)
        self.assertAlmostEqual(robot["readings"]["front"][0], 2.2)
        self.assertEqual(robot["readings"]["rear"], ["inf"])

    def test_options_override_the_file(self):
        robot, = self.json("run", self.write("wall.yaml", WALL), "--duration", "500ms", "--param", "speed=2",
                           "--set", "world.objects.wall.at.0=7.05", "--robot", "pioneer")["robots"]
        self.assertAlmostEqual(robot["pose"]["x"], 0.6)  # the Pioneer's top speed is 1.2 m/s
        self.assertAlmostEqual(robot["readings"]["scan"][90], 6.95 - 0.6 - 0.06)

    def test_exit_statuses(self):
        scenario = self.write("wall.yaml", WALL)
        probe = ("run", scenario, "--controller", PROBE, "--param")
        self.assertEqual(self.json("run", scenario, "--set", "task=survive")["outcome"], "success")
        self.assertEqual(self.json("run", scenario, "--set", "task=park", status=1)["outcome"], "failure")
        self.assertEqual(self.json(*probe, "act=give_up", status=1)["outcome"], "gave_up")
        self.assertEqual(self.json(*probe, "act=throw", status=3)["outcome"], "controller_error")
        self.assertIn("no entry symbol",
                      self.simrob("run", scenario, "--controller", PROBE.replace("probe", "no_entry"), status=3).stderr)
        self.assertIn("screenshot", self.simrob("run", scenario, "--screenshot", "a.png", status=4).stderr)

    def test_bad_input_gets_status_2_and_a_message_on_standard_error_alone(self):
        self.write("typo.yaml", "robots: []\ndurration: 3\n")
        for arguments, message in [
            (["run", "typo.yaml"], "typo.yaml:2: unknown key 'durration'; did you mean duration?"),
            (["run", "tpyo.yaml"], "did you mean typo.yaml?"),
            (["run", "praking"], "did you mean parking?"),
            (["rnu", "parking"], "did you mean run?"),
            (["run", "parking", "--seed", "-1"], "--seed -1"),
            (["run", "parking", "--duration", "3kg"], "a time"),
            (["run", "parking", "--param", "kerb=1"], "kerb_distance"),
            (["run", "parking", "--trace", "nowhere/t.csv"], "no folder 'nowhere'"),
            (["run", "parking", "--trace", "typo.yaml"], "overwrite an input"),
            (["run", "parking", "--frobnicate"], "--help"),
            (["run"], "SCENARIO"),
        ]:
            with self.subTest(arguments):
                finished = self.simrob(*arguments, status=2)
                self.assertIn(message, finished.stderr)
                self.assertEqual(finished.stdout, "")

    def test_what_a_controller_prints_stays_out_of_the_json(self):
        arguments = ("run", self.write("wall.yaml", WALL), "--controller", PROBE, "--param", "act=print")
        self.assertEqual(self.json(*arguments)["outcome"], "timeout")
        self.assertIn("hello from the controller", self.simrob(*arguments).stderr)

    def trace(self, *arguments):
        self.simrob(*arguments, "--trace", "trace.csv")
        return (self.folder / "trace.csv").read_text()

    def test_the_trace_has_a_row_for_each_robot_and_tick(self):
        scenario = self.write("two.yaml", "extends: wall.yaml\nrobots: [{name: 'a,b', at: [0, 3]}]")
        self.write("wall.yaml", WALL)
        text = self.trace("run", scenario)
        self.assertTrue(text.startswith("t,robot,x,y,z,yaw,state,"))
        rows = list(csv.DictReader(text.splitlines()))
        self.assertEqual([(float(row["t"]), row["robot"]) for row in rows],
                         [(tick / 10, name) for tick in range(20) for name in ("baja", "a,b")])
        baja, other = rows[20:22]
        for column, value in [("x", 0.9), ("speed", 0.9), ("command.speed", 0.9), ("front", 3.1), ("front.t", 1)]:
            self.assertAlmostEqual(float(baja[column]), value, msg=column)
        self.assertAlmostEqual(float(baja["odometry.x"]), 0.9, delta=0.002)
        self.assertEqual((baja["rear"], baja["scan[0]"], other["front"]), ("inf", "", ""))

    def test_the_trace_can_go_to_standard_output(self):
        finished = self.simrob("run", self.write("wall.yaml", WALL), "--trace", "/dev/stdout")
        self.assertIn("\nt,robot,x,", finished.stdout)

    def test_the_same_seed_gives_the_same_bytes(self):
        first, again, other = (self.trace("run", "parking", "--seed", seed) for seed in "556")
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_a_comma_locale_changes_nothing_even_if_a_plugin_adopts_it(self):
        arguments = ("run", self.write("wall.yaml", WALL), "--controller", PROBE, "--param")
        plain = self.trace(*arguments, "act=none")
        subprocess.run(["localedef", "-i", "pt_BR", "-f", "UTF-8", self.folder / "pt_BR.UTF-8"], check=True)
        self.environment.update(LOCPATH=str(self.folder), LC_ALL="pt_BR.UTF-8", ASAN_OPTIONS="detect_leaks=0")
        self.assertEqual(self.trace(*arguments, "act=locale"), plain)

    def test_files_as_people_save_them_give_the_same_run(self):
        expected = self.json("run", self.write("wall.yaml", WALL))["hash"]
        home = "Área de Trabalho/robô 1/"
        for name, text, encoding in [("bom.yaml", WALL, "utf-8-sig"), ("wide.yaml", WALL, "utf-16"),
                                     ("crlf.yaml", WALL.replace("\n", "\r\n"), "utf-8"),
                                     ("own.yaml", WALL.replace("constant", "meu é.so"), "utf-8")]:
            path = self.write(home + name, text, encoding)
            shutil.copy(BUILD / f"lib/simrob/plugins/constant{SO}", self.folder / home / "meu é.so")
            self.assertEqual(self.json("run", path)["hash"], expected, name)

    def test_an_interrupted_run_leaves_a_whole_trace_and_nothing_else(self):
        command = [SIMROB, "run", self.write("wall.yaml", WALL), "--duration", "1e6", "--trace", "trace.csv",
                   "--controller", PROBE, "--param", "act=print"]
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, stderr=subprocess.PIPE) as run:
            next(line for line in run.stderr if b"hello" in line)
            meanwhile = [path.name for path in self.folder.iterdir()]
            run.send_signal(signal.SIGINT)
            run.communicate()
        if not WINDOWS:  # there a file cannot be deleted while it is open
            self.assertEqual(meanwhile, ["wall.yaml"], "a crash would leave nothing")
        self.assertEqual(run.returncode, INTERRUPTED)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["trace.csv", "wall.yaml"])
        lines = (self.folder / "trace.csv").read_text().splitlines()
        self.assertGreater(len(lines), 2)
        self.assertEqual(lines[-1].count(","), lines[0].count(","))
