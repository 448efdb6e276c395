"""A lab from the start screen to its mark, by clicks alone. Needs a display of 1280 x 720, such as Xvfb's."""
import csv
import json
import subprocess
import tempfile
import unittest
from itertools import islice
from pathlib import Path

from desk import SIMROB, Desk, wait_for

ROOT = Path(__file__).resolve().parents[2]
LABS, FIRST_TILE, FIRST_RECENT_FILE, HOME = (480, 22), (400, 130), (100, 215), (1176, 22)
# In the bottom bar, which has the button for the hand-out in a lab.
RECORD, VIDEO, MARK_IN_LAB, SEEDS = (1030, 695), (1100, 695), (1158, 695), (1176, 695)
SECOND_FAILED_SEED = (348, 400)
MARK, WALL_FOLLOWING, FIRST_MARKED_SEED = (1240, 695), (150, 293), (320, 414)
POST_OR_NOT = """
world: {objects: [{name: post, box: [0.1, 1, 1], at: [{choice: [0.6, 50]}, 0, 0.5]}]}
robots: [{model: pioneer, controller: constant, params: {speed: 0.5}}]
task: {reach: {goal: [1, 0], within: 0.2}}
physics: {engine: kinematic}
"""
DRIVES = "import simrob\ndef step(robot):\n    simrob.Send_Command(robot, simrob.turn(0.4, 0))\n"


def is_failure_list(*colour):
    return colour == (21, 25, 33)


class Start(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def json(self, *arguments):
        return json.loads(subprocess.run([SIMROB, *arguments, "--headless", "--json"], cwd=self.folder,
                                         capture_output=True, timeout=60).stdout)

    def test_a_lab_is_copied_marked_fixed_and_found_again(self):
        lab = self.folder / "SimRob/line_following"

        def points():
            sheet = lab / "marks/marks.csv"
            rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines())) if sheet.exists() else []
            return rows and [float(rows[0]["points"])]

        desk = Desk(self, self.folder)
        desk.click(*FIRST_TILE)  # an example first, after which the lab's copy lies in the current folder
        desk.await_window("seed")
        desk.click(*HOME)
        desk.await_window("^SimRob$")
        desk.click(*LABS)
        desk.click(*FIRST_TILE)
        desk.press("Return")
        desk.await_window("seed")
        desk.click(*MARK_IN_LAB)  # which closes the hand-out
        self.assertLess(wait_for(points, "a mark")[0], 20)
        desk.press("Escape")
        self.assertFalse(any("changed" in line for line in desk.messages), "marking is no edit")

        (lab / "controller.py").write_text((ROOT / "assignments/solutions/line_following/reference.py").read_text())
        wait_for(lambda: any("changed" in line for line in desk.messages), "the run to start again")
        desk.click(*MARK_IN_LAB)
        wait_for(lambda: points()[0] > 90, "a better mark")
        desk.press("Escape")

        desk.click(*HOME)
        desk.await_window("^SimRob$")
        desk.click(*FIRST_RECENT_FILE)
        desk.await_window("seed")
        desk.quit("key", "q")
        self.assertEqual(desk.program.returncode, 0)

    def test_buttons_record_film_and_find_a_seed_that_fails(self):
        (self.folder / "post.yaml").write_text(POST_OR_NOT)
        runs = (self.json("run", "post.yaml", "--seed", str(seed)) for seed in range(1, 100))
        expected, second_failure = islice((run for run in runs if run["outcome"] == "failure"), 2)
        desk = Desk(self, self.folder, "run", "post.yaml", "--json", "--speed", "5", "--seed", str(expected["seed"]))
        self.assertEqual(json.loads(desk.program.stdout.readline())["hash"], expected["hash"])
        desk.press("Left", "Left")
        self.assertAlmostEqual(desk.time, expected["sim_time"] - 0.15, delta=0.06)

        desk.click(*VIDEO)
        wait_for((self.folder / "video_1.mp4").exists, "the video")
        probe = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", "video_1.mp4"],
                                        cwd=self.folder)
        frames = int(json.loads(probe)["streams"][0]["nb_frames"])
        self.assertAlmostEqual(frames, 30 * expected["sim_time"] / 5 + 1, delta=1)

        desk.click(*RECORD)
        desk.program.stdout.readline()
        self.assertEqual(self.json("replay", "recording_1.db")["hash"], expected["hash"])

        desk.click(*SEEDS)
        wait_for(lambda: desk.find(is_failure_list), "the list of failures")
        desk.click(*SECOND_FAILED_SEED)
        self.assertEqual(json.loads(desk.program.stdout.readline())["hash"], second_failure["hash"])

    def test_a_world_opens_after_its_controller_has_lost_a_parameter_and_saving_removes_its_value(self):
        (self.folder / "mine.py").write_text("import simrob\nPARAMS = [simrob.Param('gain', 'number', 1)]\n"
                                             "def step(robot): pass\n")
        scenario = self.folder / "world.yaml"
        scenario.write_text("robots: [{name: rob, controller: mine.py, params: {speed: 0.3}}]\nduration: 1\n")
        desk = Desk(self, self.folder, "start", "world.yaml")
        self.assertIn("has no parameter 'speed'", "".join(desk.messages))
        desk.press("ctrl+s")
        self.assertEqual(self.json("run", "world.yaml")["outcome"], "timeout")

    def test_a_world_opens_and_is_saved_whole_while_its_controller_has_a_mistake(self):
        code = self.folder / "mine.py"
        code.write_text("PARAMS = [\n")
        scenario = self.folder / "world.yaml"
        scenario.write_text("robots: [{name: rob, controller: mine.py, params: {speed: 0.3}}]\n"
                            "task: {survive: {}}\nduration: 5\n")
        desk = Desk(self, self.folder, "start", "world.yaml")
        self.assertIn("SyntaxError", "".join(desk.messages))
        desk.press("space", "r", "ctrl+s")
        self.assertEqual(desk.time, 0)
        self.assertIn("speed: 0.3", scenario.read_text())
        desk.click(*SEEDS)
        wait_for(lambda: desk.find(is_failure_list), "the seeds to fail, though a robot that stands would survive")
        code.write_text(DRIVES + "PARAMS = [simrob.Param('speed', 'speed', 1)]\n")
        wait_for(lambda: desk.time > 0.2, "the run to start")

    def test_a_marked_run_is_watched_and_the_world_comes_back_with_its_results(self):
        (self.folder / "mine.py").write_text(DRIVES)
        (self.folder / "world.yaml").write_text("robots: [{model: pioneer, controller: mine.py}]\n")
        desk = Desk(self, self.folder, "start", "world.yaml")
        wait_for(lambda: desk.time > 3, "the run to go on")
        desk.click(*MARK)
        desk.click(*WALL_FOLLOWING)
        wait_for(lambda: desk.find(is_failure_list), "the list of failures")
        left_at = desk.time
        desk.click(*FIRST_MARKED_SEED)
        desk.await_window("room, seed 1")
        desk.click(*HOME)
        desk.await_window("world, seed 1")
        self.assertTrue(desk.find(is_failure_list))
        self.assertEqual(desk.time, left_at)
        desk.press("Escape", "0")
        self.assertLess(desk.time, left_at, "its past is still there")
        desk.quit("key", "q")
        self.assertEqual(desk.program.returncode, 0)
