"""The RiMEA cases with crowds, from the scenarios in tests/people/rimea. Those with few people are in tests/people."""
import csv
import json
import os
import unittest
from pathlib import Path

from program import ProgramTest

CASES = Path(__file__).resolve().parents[1] / "people/rimea"


class Rimea(ProgramTest):
    def evacuation(self, number, *arguments):
        report = self.json("run", str(CASES / f"test_{number:02}.yaml"), *arguments)["evacuation"]
        self.assertEqual(report["inside"], 0)
        return report

    def heads_at(self, number, seconds, *arguments):
        report = self.json("run", str(CASES / f"test_{number}.yaml"), "--duration", str(seconds), *arguments)
        return [person["place"] for person in report["people"]].count

    def test_9_half_the_doors_take_twice_as_long(self):
        four, two = self.evacuation(9), self.evacuation(9, "--set", "let.doors=2")
        self.assertAlmostEqual(two["time_to_clear"] / four["time_to_clear"], 2, delta=0.25)
        self.assertEqual(sum(door["people"] for door in four["exits"]), 1000)

    def test_11_most_take_the_nearer_door_and_some_avoid_its_queue(self):
        near, far = self.evacuation(11)["exits"]
        self.assertGreater(near["people"], far["people"])
        self.assertGreater(far["people"], 100)

    def test_12_only_the_first_of_two_bottlenecks_jams(self):
        heads = self.heads_at(12, 35)
        self.assertGreater(heads("before_the_corridor") / 18, 2.5)
        self.assertLess(heads("before_the_door") / 18, 1)

    def test_13_a_jam_forms_at_the_foot_of_stairs(self):
        def densest(*arguments):  # the crowd comes in waves
            return max(self.heads_at(13, time, *arguments)("foot_of_the_stairs") / 6 for time in range(30, 80, 5))

        level = ["--set", "world.objects.flight.at=[17, 20]", "--set", "world.objects.landing.at=[23.5, 20, 2.9]",
                 "--set", "places.top.at=[24, 0, 0]"]
        self.assertGreater(densest(), 3)
        self.assertLess(densest(*level), 2.7)
        self.assertLess(self.evacuation(13)["exits"][0]["flow"], 0.8 * self.evacuation(13, *level)["exits"][0]["flow"])

    @unittest.skipUnless("SIMROB_OUTSIDE_DATA" in os.environ, "it needs the measured trajectories")
    def test_the_measured_bottleneck_clears_as_fast_as_it_did(self):
        starts, crossings = {}, {}
        with open(Path(os.environ["SIMROB_OUTSIDE_DATA"], "pedestrians/bottleneck_0.5m.csv")) as file:
            for row in csv.DictReader(file):
                starts.setdefault(row["id"], [float(row["x"]), float(row["y"])])
                if float(row["y"]) < 0:
                    crossings.setdefault(row["id"], float(row["time_s"]))
        measured = (len(crossings) - 1) / (max(crossings.values()) - min(crossings.values()))
        walls = [((-3, -0.25), (-1.1, 0)), ((0.25, 3), (-1.1, 0)), ((-3, -2.8), (0, 7)), ((2.8, 3), (0, 7)),
                 ((-3, 3), (7, 7.2))]
        scenario = {"version": 1, "evacuation": {"exits": "out", "alarm": 0},
                    "world": {"objects": [{"box": [east - west, north - south, 2],
                                           "at": [(west + east) / 2, (south + north) / 2, 1]}
                                          for (west, east), (south, north) in walls]},
                    "places": [{"name": "out", "at": [0, -3], "size": [2, 2]}],
                    "people": [{"at": start} for start in starts.values()]}
        (gate,) = self.json("run", self.write("gate.yaml", json.dumps(scenario)))["evacuation"]["exits"]
        self.assertEqual(gate["people"], 75)
        self.assertAlmostEqual(gate["flow"] / measured, 1, delta=0.15)
