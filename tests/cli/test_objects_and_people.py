"""Objects and people in results, traces and exports."""
import csv
import sqlite3
from contextlib import closing
from pathlib import Path

from program import ProgramTest

SCENARIO = """
world:
  objects:
    - {name: wall, box: [1, 1, 1], at: [9, 9, 0.5]}
    - {name: crate, box: [0.4, 0.4, 0.4], at: [2, -3, 0.2], yaw: 0.5, mass: 2}
    - {name: lift, sphere: 0.1, path: {points: [[0, 2, 1], [4, 2, 1]], speed: 0.5}}
robots: [{name: rob}]
people: [{name: ann, at: [-3, 1], yaw: 1}]
duration: 1
"""
POSE_KEYS = ["x", "y", "z", "yaw", "pitch", "roll"]


class ObjectsAndPeople(ProgramTest):
    def assert_pose(self, pose, expected):
        for key, value in zip(POSE_KEYS, expected):
            self.assertAlmostEqual(float(pose[key]), value, delta=0.005, msg=key)

    def test_the_result_has_what_can_move(self):
        result = self.json("run", self.write("s.yaml", SCENARIO))
        self.assertEqual([one["name"] for one in result["objects"] + result["people"]], ["crate", "lift", "ann"])
        self.assert_pose(result["objects"][0]["pose"], [2, -3, 0.2, 0.5, 0, 0])
        self.assert_pose(result["objects"][1]["pose"], [0.5, 2, 1, 0, 0, 0])
        self.assert_pose(result["people"][0]["pose"], [-3, 1, 0, 1, 0, 0])
        self.assertEqual(result["people"][0]["activity"], "standing")

    def test_the_lists_are_there_when_they_are_empty(self):
        result = self.json("run", self.write("s.yaml", "robots: [{}]\nduration: 0.1"))
        self.assertEqual((result["objects"], result["people"]), ([], []))

    def test_a_trace_and_an_export_have_their_rows_on_request(self):
        self.simrob("run", self.write("s.yaml", SCENARIO), "--trace", "run.csv", "--record", "run.db",
                    "--include", "objects,people")
        rows = list(csv.DictReader(self.read("run.csv").splitlines()))
        self.assertEqual([(row["kind"], row["robot"]) for row in rows],
                         10 * [("robot", "rob"), ("object", "crate"), ("object", "lift"), ("person", "ann")])
        self.assert_pose(rows[-2], [0.45, 2, 1, 0, 0, 0])
        self.assert_pose(rows[-1], [-3, 1, 0, 1, 0, 0])
        self.assertEqual(self.simrob("export", "run.db", "--include", "people", "--include", "objects").stdout,
                         self.read("run.csv"))
        self.assertEqual(self.json("export", "run.db", "--include", "people", "--out", "people.csv")["rows"], 20)

        plain = list(csv.DictReader(self.simrob("export", "run.db").stdout.splitlines()))
        self.assertEqual(plain, [{key: row[key] for key in row if key != "kind"} for row in rows[::4]])

    def test_a_stored_recording_gives_its_objects(self):
        with closing(sqlite3.connect(self.folder / "old.db")) as database:
            database.executescript(Path(__file__).with_name("recording_format_2.sql").read_text())
        rows = list(csv.DictReader(self.simrob("export", "old.db", "--include", "objects,people").stdout.splitlines()))
        self.assertEqual([row["kind"] for row in rows], 2 * ["robot", "object"])
        self.assert_pose(rows[-1], [0.1, 2, 1, 0, 0, 0])

    def test_a_request_that_cannot_be_met_is_refused(self):
        self.assertIn("did you mean objects",
                      self.simrob("run", "office", "--trace", "a.csv", "--include", "object", status=2).stderr)
        self.assertIn("add --trace", self.simrob("run", "office", "--include", "people", status=2).stderr)
