"""The bundled scenarios with minds, lifts, hazards and traffic, as a user runs them."""
import csv
import io

from program import ProgramTest


class LivingTown(ProgramTest):
    def test_strangers_at_the_exhibition_find_what_they_came_for(self):
        people = {person["name"]: person for person in self.json("run", "exhibition", "--duration", "240")["people"]}
        self.assertEqual([people[f"tourist_{i}"]["place"] for i in range(3)], ["cafe"] * 3)
        self.assertIn("arrived_at", people["traveller"])
        suitcase, = (memory for memory in people["traveller"]["remembers"] if memory["name"] == "suitcase")
        self.assertAlmostEqual(suitcase["at"][0], 28, delta=0.5)

    def test_the_curious_love_the_robot_that_the_anxious_hate(self):
        people = self.json("run", "exhibition", "--duration", "5")["people"]
        for profile, felt, unfelt in (("curious", "love", "hate"), ("anxious", "hate", "love")):
            feelings = [person["feels"] for person in people if person["profile"] == profile]
            self.assertGreater(max(feels.get(felt, 0) for feels in feelings), 0.4)
            self.assertFalse(any(unfelt in feels for feels in feelings))

    def test_the_courier_gets_to_the_second_floor(self):
        for seed in "123":
            robot, = self.json("run", "lift", "--seed", seed)["robots"]
            self.assertAlmostEqual(robot["pose"]["z"], 6.4, delta=0.01)
        self.assertIn("from the goal", self.simrob("run", "lift", "--param", "floor=1", status=1).stdout)

    def test_the_school_is_cleared_and_the_report_adds_up(self):
        report = self.json("run", "fire_drill")
        evacuation = report["evacuation"]
        self.assertEqual(sum(way_out["people"] for way_out in evacuation["exits"]), 100)
        self.assertEqual(evacuation["time_to_clear"], max(way_out["last"] for way_out in evacuation["exits"]))
        self.assertIn(f"everyone was out {evacuation['time_to_clear']:.1f} s later",
                      self.simrob("run", "fire_drill").stdout)

    def test_without_teachers_pupils_stay_behind(self):
        evacuation = self.json("run", "fire_drill", "--set", "profiles.teacher.role=none")["evacuation"]
        self.assertIsNone(evacuation["time_to_clear"])
        self.assertGreater(evacuation["inside"] + evacuation["fallen"], 50)

    def test_commuters_ride_and_a_recording_keeps_that(self):
        self.simrob("run", "junction", "--duration", "200", "--record", "run.db")
        rows = csv.DictReader(io.StringIO(self.simrob("export", "run.db", "--include", "people").stdout))
        riders = {row["robot"] for row in rows if row["state"] == "riding"}
        self.assertEqual({name.split("_")[0] for name in riders}, {"rider", "returner"})

    def test_the_mini_baja_parks_while_cars_wait_behind_it(self):
        report = self.json("run", "parking_in_traffic")
        behind = report["robots"][0]["pose"]["x"] - next(
            car["pose"]["x"] for car in report["objects"] if car["name"] == "follower_0")
        self.assertLess(behind, 20)
