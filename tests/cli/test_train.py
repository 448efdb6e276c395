import json

from program import ProgramTest

QUICK = ("--rounds", "2", "--steps", "3")


class Train(ProgramTest):
    def record(self, name, *options):
        self.simrob("run", "parking", "--headless", "--set", "task=null", "--duration", "3", "--record", name, *options)
        return name

    def test_the_net_copies_a_controller_that_reports_no_states(self):
        runs = [self.record(f"{seed}.db", "--seed", str(seed), "--controller", "constant", "--param", "speed=0.8",
                            "--param", "steer=0.1") for seed in (1, 2, 3)]
        result = self.json("train", *runs, "--out", "a.weights", "--rounds", "3", "--steps", "25")
        self.assertLess(result["rounds"][-1]["validation_loss"], 0.01)
        self.assertIn("<svg", self.read("a.weights.html"))
        robot = self.json("run", "parking", "--seed", "4", "--set", "task=null", "--duration", "2.5", "--controller",
                          "park_jordan", "--param", "weights=a.weights")["robots"][0]
        self.assertEqual(robot["state"], "forwards")
        self.assertAlmostEqual(robot["odometry"]["yaw"] / robot["distance"], 0.1 / 1.6, delta=0.015)
        self.assertAlmostEqual(robot["distance"], 0.8 * 2.5 - 0.8 ** 2 / 6, delta=0.2)

    def test_the_seed_alone_decides_the_weights(self):
        def weights(*options):
            result = self.json("train", "--scenario", "parking", "--set", "duration=4", "--episodes", "3", *QUICK,
                               "--out", "a.weights", *options)
            self.assertEqual([entry["runs"] for entry in result["rounds"]], [3, 6])
            return json.loads(self.read("a.weights"))

        first = weights("-j", "1")
        self.assertEqual((first["version"], first["states"]), (1, ["searching"]))
        self.assertEqual(weights("-j", "2"), first)
        self.assertNotEqual(weights("--seed", "2")["layers"], first["layers"])

    def test_mistakes_are_named_and_nothing_is_written(self):
        self.write("notes.txt", "mine")
        usual, other = self.record("usual.db"), self.record("other.db", "--set", "robots.baja.sensors.rear.pitch=9deg")
        for arguments, cause in (((), "nothing to learn from"), (("notes.txt",), "notes.txt"),
                                 ((usual, other), "like 'rear'"), ((usual, "--teacher", "avoid"), "--scenario"),
                                 (("--scenario", "office"), "steers like a car"), ((usual, "--seed", "x"), "--seed"),
                                 ((self.record("still.db", "--controller", "constant"),), "never told to move")):
            self.assertIn(cause, self.simrob("train", *arguments, *QUICK, "--out", "a.weights", status=2).stderr)
        self.assertIn("another kind", self.simrob("train", usual, "--out", "notes.txt", status=2).stderr)
        self.assertEqual((self.read("notes.txt"), list(self.folder.glob("*.weights*"))), ("mine", []))
