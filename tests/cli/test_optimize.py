"""simrob optimize, on problems whose answers are known."""
import math
import shlex
import signal

from program import wait_until
from test_batch import BatchTest, Page

PACE = """scenario: road.yaml
set: {task: null, duration: 2, noise: 0, robots.rob.drive.max_accel: 100}
vary: {params.speed: [10cm/s, 1]}
objectives: [{minimise: distance, around: 80cm}]
search: {population: 8, generations: 8}
seeds: {search: 1, final: 2, fresh: 3..4}
"""
GAIT = """extends: tetra_l2j
scenario: walk.yaml
search: {population: 8, generations: 1, finalists: 1, duration: 0.5}
seeds: {search: 1, final: 2, fresh: 3}
"""
DISC = """drive: {type: differential, track: 0.2, wheel_radius: 0.04}
body: {cylinder: {radius: 0.2, height: 0.2}, at: [0, 0, 0.15]}
sensors: [{name: old, type: sonar, at: [0.2, 0, 0.1]}, {name: wheels, type: encoder}]
"""
RING = """scenario: road.yaml
robot: disc.yaml
place:
  sensor: {type: sonar, cone: 30deg, range: [0.02, 2]}
  count: [1, 2]
  regions: [{side: left, x: [-0.1, 0.15], z: [0.1, 0.2]}]
  turn: [-20deg, 20deg]
objectives: [{maximise: coverage.seen_area}]
search: {population: 8, generations: 2, finalists: 2}
"""


class Optimize(BatchTest):
    def test_it_finds_the_speed_that_covers_a_distance(self):
        result = self.json("optimize", self.write("pace.yaml", PACE))
        [winner] = result["winners"]
        run = self.json(*shlex.split(winner["command"])[1:])
        self.assertAlmostEqual(run["robots"][0]["distance"], 0.8, delta=0.03)
        self.assertAlmostEqual(winner["scores"]["distance"], abs(run["robots"][0]["distance"] - 0.8))
        self.assertAlmostEqual(float(winner["values"]["params.speed"].removesuffix("m/s")), 0.4, delta=0.02)
        self.assertAlmostEqual(result["given"]["scores"]["distance"], 0.2, delta=0.02)
        self.assertEqual(winner["fresh"]["episodes"], 2)

    def test_short_trials_breed_a_table_that_is_saved_as_a_scenario(self):
        self.write("walk.yaml", "extends: tetra_l2j\nduration: 1.5")
        result = self.json("optimize", self.write("gait.yaml", GAIT), "--set", "objectives.0.maximise=time")
        [winner] = result["winners"]
        self.assertRegex(winner["values"]["params.lags"], r"^{right: 0.5, rear: [01][.\d]*}$")
        self.assertEqual(winner["values"]["params.durations"].count("s"), 4)
        self.assertEqual(winner["search_scores"]["time"], 0.5)
        saved = self.json("run", winner["scenario"], "--seed", "3", status=1)
        self.assertEqual(saved["hash"], self.json(*shlex.split(winner["command"])[1:], status=1)["hash"])
        self.assertEqual(saved["sim_time"], winner["scores"]["time"])
        self.assertGreater(saved["sim_time"], 0.5)

    def test_it_stops_when_the_controller_refuses_every_candidate(self):
        self.write("walk.yaml", "extends: tetra_l2j\nduration: 0.1")
        study = self.write("gait.yaml", GAIT + "vary: {params.durations: {list: 3}}")
        self.assertIn("give it 3", self.simrob("optimize", study, status=2).stderr)

    def test_stress_chooses_the_winner_but_does_not_score_it(self):
        [winner] = self.json("optimize", self.write("pace.yaml", PACE + "stress: {duration: 1}"))["winners"]
        self.assertAlmostEqual(float(winner["values"]["params.speed"].removesuffix("m/s")), 0.8, delta=0.04)
        self.assertAlmostEqual(winner["scores"]["distance"], 2 * 0.8 - 0.8, delta=0.1)

    def test_opposed_objectives_give_a_front(self):
        winners = self.json("optimize", self.write("pace.yaml", PACE), "--set", "search.generations=1", "--set",
                            "objectives=[{maximise: distance}, {minimise: distance}]")["winners"]
        self.assertEqual(len({winner["scores"]["distance"] for winner in winners}), 6)

    def test_an_interrupted_study_ends_as_a_whole_one_does(self):
        self.write("pace.yaml", PACE)
        study = ("optimize", "pace.yaml", "--set", "seeds.search=10..14", "--set", "search.generations=5")
        process = self.start(*study, "--out", "cut")
        wait_until(lambda: "generation 0" in self.read("err"))
        process.send_signal(signal.SIGKILL)
        process.wait()
        self.assertFalse((self.folder / "cut/report.html").exists())
        self.assertEqual(self.json(*study, "--out", "cut")["winners"], self.json(*study, "-j", "1")["winners"])
        self.assertEqual(self.export("cut/episodes.db"), self.export("pace_results/episodes.db"))

    def test_sensors_go_on_the_body_and_come_out_as_robot_files(self):
        self.write("mine/disc.yaml", DISC)
        self.write("mine/road.yaml", self.read("road.yaml"))
        result = self.json("optimize", self.write("mine/ring.yaml", RING))
        self.assertEqual([winner["sensors"] for winner in result["winners"]], [1, 2])
        one, two = (winner["scores"]["coverage.seen_area"] for winner in result["winners"])
        self.assertAlmostEqual(two / one, 2, delta=0.15)  # it has turned them apart
        wheels, *placed = self.json("inspect", result["winners"][1]["robot"])["sensors"]
        self.assertEqual((wheels["name"], len(placed)), ("wheels", 2))
        for sensor in placed:
            x, y, z = sensor["at"]
            self.assertAlmostEqual(math.hypot(x, y), 0.2, delta=0.001)
            self.assertTrue(-0.1 <= x <= 0.15 and y > 0 and 0.1 <= z <= 0.2, sensor)
            self.assertLess(abs(sensor["yaw"] - math.atan2(y, x)), math.radians(21))
        page = Page(self.read(result["report"]))
        self.assertEqual((page.tags.count("img"), {address[:5] for address in page.addresses}), (4, {"data:"}))

    def test_the_bundled_study_runs(self):
        result = self.json("optimize", "minibaja_sonars", "--set", "place.count=3", "--set",
                           "search={population: 8, generations: 0, finalists: 1}", "--set",
                           "seeds={search: 1, final: 2, fresh: 3}")
        self.assertEqual((result["given"]["scores"], result["start"]["sensors"]), ({"success": 1}, 5))

    def test_mistakes_are_named(self):
        self.write("disc.yaml", DISC)
        self.write("pace.yaml", PACE)
        self.write("ring.yaml", RING)
        for study, change, cause in [
                ("pace", "objectives.0.minimise=distanse", "distance"), ("pace", "seeds.fresh=1..5", "flatter"),
                ("pace", "search.population=10", "multiple of 4"), ("pace", "vary={params.sped: [0, 1]}", "speed"),
                ("pace", "vary={noise: 3}", "[least, most]"), ("pace", "vary=null", "nothing to search"),
                ("ring", "place.regions.0.z=[0.1, 0.4]", "no body at"), ("ring", "place.regions.0.side=top", "rear"),
                ("ring", "objectives.0.maximise=coverage.area", "seen_area"), ("road", "noise=1", "a scenario")]:
            with self.subTest(change):
                self.assertIn(cause, self.simrob("optimize", study + ".yaml", "--set", change, status=2).stderr)
        self.assertIn("other files", self.simrob("optimize", "pace.yaml", "--out", ".", status=2).stderr)
