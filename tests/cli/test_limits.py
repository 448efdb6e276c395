"""A run says once that a command is beyond a robot's limits."""
import json

from program import HAS_RAPTOR, LOCAL_LINK, ProgramTest, wait_until

IN_DEGREES = "import simrob\ndef step(robot):\n    simrob.Send_Command(robot, simrob.steer(1, 30))\n"
CARS = """
robots: [{name: car, repeat: 20, model: minibaja, at: [0, 9 * $index], controller: my.py}]
physics: {engine: kinematic}
noise: false
duration: 1
"""


class Limits(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("my.py", IN_DEGREES)
        self.write("cars.yaml", CARS)

    def test_run_clamps_and_says_so_once_for_all_robots(self):
        finished = self.simrob("run", "cars.yaml", "--headless", "--json")
        self.assertRegex(finished.stderr, r"\Awarning: robot 'car_0', tick 0 .* 30 rad .* 0.6109 rad.* degrees.*\n\Z")
        self.assertAlmostEqual(json.loads(finished.stdout)["robots"][0]["pose"]["yaw"], 0.70021 / 1.6, 4)  # tan 35deg

    def test_a_controller_that_clamps_for_itself_replays_as_the_same(self):
        self.simrob("run", "cars.yaml", "--record", "run.db")
        self.write("mended.py", IN_DEGREES.replace("30", "robot.description.max_steer"))
        self.assertEqual(self.json("replay", "run.db", "--controller", "mended.py")["outcome"], "same")
        self.write("other.py", IN_DEGREES.replace("30", "0.6"))
        self.assertEqual(self.json("replay", "run.db", "--controller", "other.py", status=1)["field"], "steer")

    def test_a_batch_is_silent(self):
        self.assertNotIn("limit", self.simrob("batch", "cars.yaml", "--seeds", "1..3").stderr)

    def test_drive_and_serve_say_it_of_their_own_controllers(self):
        server = self.start("serve", "cars.yaml", "--link", LOCAL_LINK, "--lockstep")
        wait_until(lambda: "serving on" in self.read("err") and self.read("err").endswith("\n"))
        driven = self.simrob("drive", "cars.yaml", "--link", self.read("err").split()[-1], "--max-speed", "0.5").stderr
        self.assertEqual([driven.count(words) for words in ("30 rad", "1 m/s is beyond the limit of 0.5")], [1, 1])
        self.assertEqual(server.wait(60), 0)
        self.assertEqual(self.read("err").count("30 rad"), 1)

    def test_what_is_bundled_keeps_within_the_limits(self):
        runs = [[scenario["name"]] for scenario in self.json("list")["scenarios"]
                if HAS_RAPTOR or scenario["name"] != "village_owl"]
        for arguments in (*runs, ["parking", "--controller", "park_jordan"], ["errands", "--robot", "jackal"]):
            with self.subTest(arguments):
                status = self.start("run", *arguments, "--duration", "20").wait(120)
                self.assertIn(status, (0, 1))  # a task may need longer
                self.assertNotIn("the limit is used", self.read("err"))
