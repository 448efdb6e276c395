"""simrob optimize, on problems whose answers are known."""
import itertools
import math
import signal

from program import wait_until, words_of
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
# It drives until its sonar `eye` hears the wall at 50 cm, and needs `side` only to exist.
STOPPER = """import simrob
def step(robot):
    sensors = simrob.Get_Sensors(robot)
    sensors["side"]
    simrob.Send_Command(robot, simrob.turn(0 if sensors["eye"].range() < 0.5 else 0.5, 0))
"""
WALL = """world: {objects: [{name: wall, box: [0.2, 9, 1], at: [{uniform: [0.9, 1.1]}, 0, 0.5]}]}
robots: [{model: disc.yaml, controller: stopper.py}]
physics: {engine: kinematic}
task: {survive: {}}
duration: 3
"""
BLIND = DISC.replace("old, type: sonar, at: [0.2, 0, 0.1]}", "eye, type: sonar, at: [-0.2, 0, 0.1], yaw: 180deg}, "
                     "{name: side, type: sonar, at: [0, -0.2, 0.1], yaw: -90deg}")
EYE = """scenario: wall.yaml
robot: disc.yaml
stress: {noise: 2}
place:
  count: [1, 2]
  keep: side
  regions: [{at: [0.2, [-0.05, 0.05], 0.3], yaw: 0}, {side: rear, y: 0, z: 0.1}]
objectives: [{maximise: success}]
search: {population: 8, generations: 0, finalists: 1}
seeds: {search: 1..4, final: 5, fresh: 11..18}
"""


class Placement(BatchTest):
    def setUp(self):
        super().setUp()
        for name, text in {"stopper.py": STOPPER, "wall.yaml": WALL, "disc.yaml": BLIND, "eye.yaml": EYE}.items():
            self.write(name, text)

    def test_it_moves_the_robots_own_sensors_for_the_users_own_controller(self):
        result = self.json("optimize", "eye.yaml")
        [winner] = result["winners"]
        eye, side, _ = self.json("inspect", winner["robot"])["sensors"]
        self.assertEqual((eye["name"], eye["at"][0], eye["at"][2], eye["yaw"]), ("eye", 0.2, 0.3, 0))
        self.assertEqual((side["name"], side["at"]), ("side", [0, -0.2, 0.1]))
        self.assertEqual(result["not_run"][0]["sensors"], 1)
        self.assertIn("eye", result["not_run"][0]["reason"])

        self.assertEqual((result["start"]["stressed"]["scores"], winner["scores"]), ({"success": 0}, {"success": 1}))
        self.assertGreater(winner["stressed"]["against_start"]["success"]["low"], 0)
        self.assertRegex(result["verdict"], "^sonars_2 beat the start.*8 fresh seeds, with noise=2")

        changes = {name: {key: change["success"]["change"] for key, change in found.items()}
                   for name, found in result["analysis"]["sensors"].items()}
        self.assertEqual((changes["eye"]["dead"], changes["eye"]["turned_2deg"]), (-1, 0))
        self.assertEqual((changes["side"]["dead"], changes["side"]["removed"]), (0, -1))

    def test_the_report_begins_by_saying_that_nothing_beat_the_start(self):
        result = self.json("optimize", "eye.yaml", "--set", "place.regions=[{side: rear, z: 0.1}]", "--set",
                           "place.count=2", "--set", "analysis=1")
        self.assertFalse(result["winners"][0]["beats_start"])
        self.assertIn("</h1>\n<p><b>Nothing beat the start.", self.read(result["report"]))
        self.assertEqual([(site["cause"], len(site["seeds"])) for site in result["analysis"]["failures"]],
                         [("it touched 'wall'", 8)])

    def test_a_search_in_which_nothing_ran_is_an_error(self):
        self.write("stopper.py", STOPPER.replace('"side"', '"sid"'))
        self.assertRegex(self.simrob("optimize", "eye.yaml", status=2).stderr, "(?s)no candidate ran.*sid")

    def test_copies_of_one_item_keep_their_names_and_their_spacing(self):
        self.write("disc.yaml", DISC.replace("old, type", "old, repeat: 2, sigma: 0.03, type"))
        study = self.write("ring.yaml", RING.replace("  sensor: {type: sonar, cone: 30deg, range: [0.02, 2]}\n", ""))
        result = self.json("optimize", study, "--set", "place.count=3", "--set", "place.spacing=8cm")
        _, *sonars = self.json("inspect", result["winners"][0]["robot"])["sensors"]
        self.assertEqual([(sonar["name"], sonar["sigma"]) for sonar in sonars],
                         [("old_0", 0.03), ("old_1", 0.03), ("placed_1", 0.03)])
        for one, other in itertools.combinations(sonars, 2):
            self.assertGreaterEqual(math.dist(one["at"], other["at"]), 0.08)


class Optimize(BatchTest):
    def test_it_finds_the_speed_that_covers_a_distance(self):
        result = self.json("optimize", self.write("pace.yaml", PACE))
        [winner] = result["winners"]
        run = self.json(*words_of(winner["command"])[1:])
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
        self.assertEqual(saved["hash"], self.json(*words_of(winner["command"])[1:], status=1)["hash"])
        self.assertEqual(saved["sim_time"], winner["scores"]["time"])
        self.assertGreater(saved["sim_time"], 0.5)

    def test_it_stops_when_the_controller_refuses_every_candidate(self):
        self.write("walk.yaml", "extends: tetra_l2j\nduration: 0.1")
        study = self.write("gait.yaml", GAIT + "vary: {params.durations: {list: 3}}")
        self.assertIn("give it 3", self.simrob("optimize", study, status=2).stderr)

    def test_stress_chooses_the_winner_which_is_scored_with_and_without_it(self):
        [winner] = self.json("optimize", self.write("pace.yaml", PACE + "stress: {duration: 1}"))["winners"]
        self.assertAlmostEqual(float(winner["values"]["params.speed"].removesuffix("m/s")), 0.8, delta=0.04)
        self.assertAlmostEqual(winner["scores"]["distance"], 2 * 0.8 - 0.8, delta=0.1)
        self.assertLess(winner["stressed"]["scores"]["distance"], 0.04)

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
        old, wheels, new = self.json("inspect", result["winners"][1]["robot"])["sensors"]
        self.assertEqual((old["name"], wheels["name"], new["name"]), ("old", "wheels", "placed_1"))
        for sensor in (old, new):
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
                ("pace", "objectives.0.minimise=distanse", "distance"), ("pace", "seeds.fresh=1..5", "look better"),
                ("pace", "search.population=10", "multiple of 4"), ("pace", "vary={params.sped: [0, 1]}", "speed"),
                ("pace", "vary={noise: 3}", "[min, max]"), ("pace", "vary=null", "nothing to search"),
                ("ring", "place.regions.0.z=[0.1, 0.4]", "no body at"), ("ring", "place.regions.0.side=top", "rear"),
                ("ring", "place.regions.0.for=olde", "mean old"), ("ring", "place.regions.0.for=old", "no region is"),
                ("ring", "place.regions=[{at: [[0, 1], [0, 1], 0], yaw: 0}]", "along x or along y"),
                ("ring", "objectives.0.maximise=coverage.area", "seen_area"), ("road", "noise=1", "a scenario")]:
            with self.subTest(change):
                self.assertIn(cause, self.simrob("optimize", study + ".yaml", "--set", change, status=2).stderr)
        self.assertIn("other files", self.simrob("optimize", "pace.yaml", "--out", ".", status=2).stderr)
