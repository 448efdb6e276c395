import csv
import os
import unittest
from pathlib import Path

from program import ProgramTest

OUTSIDE_DATA = os.environ.get("SIMROB_OUTSIDE_DATA")


class Inspect(ProgramTest):
    def assert_close(self, found, expected, tolerance=1e-9):
        self.assertEqual(len(found), len(expected))
        for one, other in zip(found, expected):
            self.assertAlmostEqual(one, other, delta=tolerance)

    def test_the_minibaja_has_its_stated_dimensions(self):
        robot = self.json("inspect", "minibaja")
        drive = robot["drive"]
        self.assertEqual((drive["type"], drive["wheelbase"], drive["track"], drive["wheel_radius"]),
                         ("ackermann", 1.6, 1.2, 0.28))
        self.assert_close([robot["mass"], *robot["footprint"]["min"], *robot["footprint"]["max"]],
                          [200, -0.35, -0.7, 1.95, 0.7])
        self.assertEqual([sensor["type"] for sensor in robot["sensors"]], 5 * ["sonar"] + ["encoder"])

    def test_a_robot_file_is_recognised_through_what_it_extends(self):
        robot = self.json("inspect", self.write("mine.yaml", "extends: pioneer"), "--set", "drive.track=40cm")
        self.assertEqual((robot["kind"], robot["drive"]["track"], len(robot["sensors"])), ("robot", 0.4, 18))

    def test_a_robot_that_is_removed_is_bad_input(self):
        self.simrob("inspect", "pioneer", "--set", "remove=true", status=2)

    def test_a_study_is_recognised_through_what_it_extends(self):
        study = self.json("inspect", self.write("mine.yaml", "extends: minibaja_sonars\nplace: {count: [2, 4]}"))
        self.assertEqual((study["kind"], study["objectives"], study["count"]), ("study", ["success"], [2, 4]))

    def test_a_mesh(self):
        mesh = self.json("inspect", self.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n"))
        self.assertEqual((mesh["triangles"], mesh["min"], mesh["max"]), (1, [0, 0, 0], [1, 2, 3]))

    def test_a_plugin_lists_its_parameters(self):
        self.assertRegex(self.simrob("inspect", "park_fsa").stdout, "kerb_distance.*length.*0.11 robot lengths")

    def test_a_scenario_is_described_as_its_seed_draws_it(self):
        first, second = (self.json("inspect", "parking", "--seed", seed) for seed in "12")
        self.assertEqual((first["robots"][0]["controller"], first["robots"][0]["task"]), ("park_fsa", "park"))
        self.assertNotEqual(first["objects"], second["objects"])

    def test_it_finds_what_a_run_would_refuse(self):
        bad = self.write("bad.yaml", "extends: pioneer\nsensors:\n  - {name: scan, sigam: 0.01}\n")
        self.assertIn("bad.yaml:3", self.simrob("inspect", bad, status=2).stderr)
        self.assertIn("itself", self.simrob("inspect", self.write("a.yaml", "extends: a.yaml"), status=2).stderr)

    @unittest.skipUnless(OUTSIDE_DATA, "SIMROB_OUTSIDE_DATA is not set")
    def test_other_tools_3ds_files_have_their_known_triangles_and_extents(self):
        with open(Path(OUTSIDE_DATA) / "expected_models.csv") as table:
            rows = [row for row in csv.DictReader(table) if row["file"].startswith("models_3ds")]
        self.assertGreater(len(rows), 10)
        for row in rows:
            with self.subTest(row["file"]):
                mesh = self.json("inspect", str(Path(OUTSIDE_DATA) / row["file"]))
                self.assertEqual(mesh["triangles"], int(row["placed_triangles"]))
                # The table is y up, and divided by the master scale, which SimRob ignores.
                scale = 39.3701 if "jsmodeler" in row["file"] else 1
                low, high = ([scale * float(row[f"placed_{end}_{axis}"]) for axis in "xyz"] for end in ("min", "max"))
                self.assert_close(mesh["min"] + mesh["max"], [low[0], -high[2], low[1], high[0], -low[2], high[1]],
                                  1e-4 * max(map(abs, low + high)))
