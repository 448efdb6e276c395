"""Needs, the nearest place, and kinds of places that include others."""
import csv
import json

from program import ProgramTest

PLACES = [{"name": "house", "at": [0, 0], "size": [6, 6]}, {"name": "school", "at": [0, 15], "size": [5, 5]},
          {"name": "bakery", "at": [12, 0], "size": [5, 5]}, {"name": "grocer", "at": [-30, 0], "size": [5, 5]},
          {"kind": "bakery", "is_a": "food_shop"}, {"kind": "food_shop", "is_a": ["shop"]},
          {"kind": "grocer", "is_a": "shop"}, {"kind": "florist", "is_a": "shop"}]
HUNGER = {"name": "hunger", "every": "1h", "met_at": "shop", "stay": "10min"}


class Town(ProgramTest):
    def scenario(self, profile, places=(), people=1, duration="4h"):
        return self.write("town.yaml", json.dumps({
            "clock": "08:00", "duration": duration, "physics": {"step": 0.1}, "places": [*PLACES, *places],
            "profiles": [{"name": "adult", "home": "house"} | profile],
            "people": [{"repeat": people, "profile": "adult"}]}))

    def arrivals(self, profile, places=()):
        """The minutes after 08:00 at which the one person is first counted in each kind of place, at each visit."""
        self.simrob("run", self.scenario(profile, places), "--census", "census.csv")
        rows = list(csv.DictReader(self.read("census.csv").splitlines()))
        return {kind: [float(row["time"]) / 60 for before, row in zip(rows, rows[1:])
                       if row.get(kind) == "1" and before[kind] == "0"] for kind in ("bakery", "grocer", "school")}

    def places_after_ten_minutes(self, part, places=()):
        scenario = self.scenario({"day": [{"hours": ["08:00", "12:00"]} | part]}, places, 12, "10min")
        return [person["place"] for person in self.json("run", scenario)["people"]]


class Needs(Town):
    def test_a_need_comes_back_and_is_met_at_the_nearest_place(self):
        arrivals = self.arrivals({"needs": [HUNGER]})
        self.assertEqual(arrivals["grocer"], [])
        self.assertIn(len(arrivals["bakery"]), (3, 4))
        for earlier, later in zip(arrivals["bakery"], arrivals["bakery"][1:]):
            self.assertAlmostEqual(later - earlier, 60, delta=3)

    def test_it_is_met_further_away_while_the_nearest_is_closed(self):
        arrivals = self.arrivals({"needs": [HUNGER]}, [{"name": "bakery", "hours": ["10:00", "18:00"]}])
        self.assertTrue(arrivals["grocer"][-1] < 122 and arrivals["bakery"][0] >= 120, arrivals)

    def test_it_keeps_to_its_hours(self):
        times = self.arrivals({"needs": [HUNGER | {"every": "20min", "hours": ["09:00", "10:00"]}]})["bakery"]
        self.assertTrue(times and 60 <= times[0] and times[-1] <= 122, times)

    def test_it_waits_for_the_end_of_school(self):
        arrivals = self.arrivals({"needs": [HUNGER], "day": [{"hours": ["08:00", "11:00"], "go": "school"}]})
        self.assertEqual(len(arrivals["school"]), 1)
        self.assertAlmostEqual(arrivals["bakery"][0], 181, delta=2)

    def test_a_need_without_its_unit_is_refused(self):
        scenario = self.scenario({"needs": [HUNGER | {"every": 4}]})
        self.assertIn("give its unit", self.simrob("run", scenario, status=2).stderr)


class Kinds(Town):
    def test_a_kind_means_its_narrower_kinds_and_nearest_takes_one_of_them(self):
        for key, more in [("go", {}), ("visit", {"stay": "1h"})]:
            self.assertEqual(set(self.places_after_ten_minutes({key: "shop"} | more)), {"bakery", "grocer"})
            self.assertEqual(set(self.places_after_ten_minutes({key: "shop", "nearest": True} | more)), {"bakery"})

    def test_what_is_said_of_a_kind_holds_for_its_narrower_kinds(self):
        places = self.places_after_ten_minutes({"go": "bakery", "else": "school"}, [{"kind": "shop", "capacity": 2}])
        self.assertEqual(places.count("bakery"), 2)

    def test_a_height_is_read_for_narrower_kinds_too(self):
        scenario = self.scenario({}, [{"kind": "shop", "height": 0}])
        self.assertIn("height: ", self.simrob("run", scenario, status=2).stderr)

    def test_going_to_a_kind_that_has_no_places_is_refused(self):
        scenario = self.scenario({"day": [{"hours": ["08:00", "12:00"], "go": "florist"}]})
        self.assertIn("no place of the kind 'florist'", self.simrob("run", scenario, status=2).stderr)
