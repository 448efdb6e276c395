"""Scenarios with people, from the command line."""
import csv
import sqlite3
import xml.etree.ElementTree as ElementTree

from program import ProgramTest

SHOPPERS = """
clock: 09:00
places: [{name: '=shop<1>', at: [6, 0], size: [3, 3]}]
profiles: [{name: 'a, "b" & c'}]
people: [{repeat: 3, profile: 'a, "b" & c', at: [0, $index], goal: '=shop<1>'}]
duration: 20
"""


class People(ProgramTest):
    def test_the_minimal_form_lists_poses_and_arrivals(self):
        self.write("walk.yaml", "people:\n  - {at: [0, 1], goal: [40, 1], speed: 1.33}\n"
                                "  - {at: [0, 5], goal: [90, 5], speed: 1}\nduration: 35\n")
        report = self.json("run", "walk.yaml")
        first, second = report["people"]
        self.assertEqual(report["robots"], [])
        self.assertAlmostEqual(first["arrived_at"], 40 / 1.33, delta=0.4)
        self.assertNotIn("arrived_at", second)
        self.assertAlmostEqual(second["pose"]["x"], 35, delta=0.2)

    def test_the_census_counts_everyone_and_keeps_names_as_text(self):
        self.simrob("run", self.write("shop.yaml", SHOPPERS), "--census", "c.csv", "--census-plot", "c.svg")
        with open(self.folder / "c.csv") as file:
            header, *rows = csv.reader(file)
        self.assertEqual(header, ["time", "clock", "profile", "'=shop<1>", "on the way"])
        self.assertEqual(rows[0], ["0", "09:00", 'a, "b" & c', "0", "3"])
        self.assertEqual(rows[-1], ["20", "09:00", 'a, "b" & c', "3", "0"])
        self.assertIn("=shop<1>", list(ElementTree.parse(self.folder / "c.svg").getroot().itertext()))

    def test_a_census_of_nobody_is_refused_before_anything_is_written(self):
        error = self.simrob("run", "line", "--census", "c.csv", "--record", "new.db", status=2).stderr
        self.assertIn("no `people`", error)
        self.assertFalse((self.folder / "new.db").exists())

    def test_a_recording_replays_them_and_a_damaged_one_is_refused(self):
        ran = self.json("run", "crossing", "--record", "run.db")
        self.assertEqual(self.json("replay", "run.db")["people"], ran["people"])
        self.assertEqual(self.json("replay", "run.db", "--controller", "give_way")["outcome"], "same")
        with sqlite3.connect(self.folder / "run.db") as database:
            database.execute("UPDATE population SET smart_objects = x'ff000000' WHERE tick = 5")
        self.assertIn("smart objects", self.simrob("export", "run.db", "--out", "run.csv", status=2).stderr)
