"""Edits, replays and films through the real window. Needs a display of 1280 x 720, such as Xvfb's."""
import csv
import json
import os
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from PIL import Image

from desk import SIMROB, Desk, middle, wait_for

SPEED_FIELD = (1200, 168)  # in the Controller tab
WALL_BUTTON, TASK_LIST, REACH_A_GOAL = (1027, 143), (1160, 308), (1110, 359)  # in the World tab
TIME_LIMIT_FIELD = (1186, 339)
YARD = """
noise: false
duration: 1h
world:
  objects: [{name: crate, box: [1, 1, 0.4], at: [2.5, 0, 0.2], colour: "#ff00ff"}]
robots:
  - name: bot
    drive: {type: differential, track: 0.5, wheel_radius: 0.05}
    body: {box: [0.6, 0.4, 0.2], at: [0, 0, 0.15], colour: "#00ff00"}
    sensors: [{name: front, type: sonar, at: [0.3, 0, 0.25], range: [0.02, 6], cone: 10deg}]
"""


def is_crate(red, green, blue):
    return min(red, blue) > 2 * green + 40


def is_robot(red, green, blue):
    return green > 2 * max(red, blue) + 40


def is_sensor_dot(*colour):
    return colour == (89, 209, 255)


def is_bad_news(red, green, blue):
    return red > 160 and max(green, blue) < 50


class Workbench(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "yard.yaml").write_text(YARD)

    def open(self, *arguments):
        return Desk(self, self.folder, *arguments)

    def simrob(self, *arguments, status=0, **more):
        finished = subprocess.run([SIMROB, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=120,
                                  **more)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished

    def query(self, recording, statement):
        with closing(sqlite3.connect(self.folder / recording)) as database:
            return database.execute(statement).fetchone()

    def ticks_of(self, recording):
        return list(csv.DictReader(self.simrob("export", recording).stdout.splitlines()))

    def first_reading(self, *arguments):
        self.simrob("run", *arguments, "--headless", "--duration", "0.2", "--record", "check.db")
        return float(self.ticks_of("check.db")[0]["front"])

    def test_a_dragged_obstacle_changes_the_sonar_and_a_replay_can_be_scrubbed_across_that(self):
        desk = self.open("run", "yard.yaml", "--camera", "top", "--record", "run.db")
        desk.press("3")
        before = desk.find_still(is_crate)
        metre = before[3] - before[1]
        wait_for(lambda: desk.time > 1, "a second to pass")
        desk.drag(middle(before), -metre, 0)
        dropped_at = desk.time
        wait_for(lambda: desk.time > dropped_at + 1, "another second")
        desk.press("q")
        self.assertIsNone(desk.program.poll(), "it asks before edits are lost")
        desk.quit("key", "Return")

        ticks = self.ticks_of("run.db")
        self.assertAlmostEqual(float(ticks[0]["front"]), 1.7, delta=0.01)
        self.assertAlmostEqual(float(ticks[-1]["front"]), 0.7, delta=0.05)
        self.assertAlmostEqual(self.first_reading("yard.yaml"), float(ticks[-1]["front"]), delta=0.002)
        edited_at, what = self.query("run.db", "SELECT time, what FROM revisions")
        self.assertEqual(what, "moved 'crate'")

        desk = self.open("replay", "run.db", "--camera", "top")
        desk.click(1090, 696)
        self.assertGreater(desk.time, dropped_at)
        late = desk.find(is_crate)
        desk.drag((1090, 696), -950, 0)
        self.assertEqual(desk.time, 0)
        early = desk.find(is_crate)
        self.assertAlmostEqual(early[2] - late[2], early[3] - early[1], delta=5)
        desk.press("bracketright")
        self.assertAlmostEqual(desk.time, edited_at)

    def test_a_maze_is_drawn_and_saved_and_a_wall_follower_reaches_its_goal(self):
        start = "# My maze.\nrobots:\n  - {model: pioneer, controller: wall_follow}  # keeps right\n"
        (self.folder / "maze.yaml").write_text(start)
        desk = self.open("run", "maze.yaml")
        desk.press("3")
        desk.click(*WALL_BUTTON)
        x, y = 485, 358  # the robot, in the middle of the view; a metre is about 59 pixels
        for right, up in [(-1, -1), (4, -1), (4, 3), (-1, 3), (-1, -1), (-1, 1), (2, 1)]:
            desk.click(x + 59 * right, y - 59 * up)
        desk.do("click", 3)
        desk.click(*TASK_LIST)
        desk.click(*REACH_A_GOAL)
        desk.click(x, y - 133)
        desk.press("ctrl+s")
        desk.quit("key", "q")

        self.assertEqual((self.folder / "maze.yaml").read_text().splitlines(), [
            "# My maze.",
            "world:",
            "  walls:",
            "    - {name: wall_1, points: [[-1, -1], [4, -1], [4, 3], [-1, 3]], closed: true}",
            "    - {name: wall_2, points: [[-1, 1], [2, 1]]}",
            *start.splitlines()[1:],
            "task: {reach: {goal: [0, 2.25]}}"])
        result = json.loads(self.simrob("run", "maze.yaml", "--headless", "--json").stdout)
        self.assertEqual(result["outcome"], "success")

    def test_numbers_are_typed_with_a_comma_or_a_unit_and_tab_leads_to_the_next(self):
        (self.folder / "goal.yaml").write_text("robots: [{model: pioneer}]\ntask: {reach: {goal: [4, 4]}}\n")
        desk = self.open("run", "goal.yaml")
        desk.press("3")
        desk.click(*TIME_LIMIT_FIELD)
        for typed, key in (("1,5 min", "Tab"), ("15cm", "Return")):
            desk.do("type", typed)
            desk.press(key)
        desk.press("ctrl+s")
        desk.quit("key", "q")
        self.assertEqual((self.folder / "goal.yaml").read_text().splitlines()[1:],
                         ["task: {reach: {goal: [4, 4], within: 0.15}}", "duration: 90"])

    def test_a_moved_sensor_is_saved_and_an_existing_file_is_kept(self):
        (self.folder / "bot_edited.yaml").write_text("mine")
        desk = self.open("run", "yard.yaml")
        desk.press("b", "4", "t")
        body = desk.find_still(is_robot)
        desk.do("mousemove", *middle(body), "click", "--repeat", 12, "--delay", 1, 4)
        desk.find_still(is_robot)
        dot = middle(desk.find_still(is_sensor_dot))
        desk.drag(dot, middle(body)[0] - dot[0], 0)  # to the middle of the body's top
        desk.press("ctrl+s", "Return", "Return", "Escape")
        desk.do("type", "rover")
        desk.press("Return")
        wait_for((self.folder / "rover.yaml").exists, "the robot's file")
        desk.quit("key", "q")

        self.assertEqual((self.folder / "bot_edited.yaml").read_text(), "mine")
        (self.folder / "other.yaml").write_text(YARD.split("robots:")[0] + "robots: [{model: rover.yaml}]")
        self.assertAlmostEqual(self.first_reading("other.yaml"), 2, delta=0.01)

    def test_a_drive_by_hand_is_recorded_and_can_be_trained_on(self):
        (self.folder / "open.yaml").write_text("robots: [{model: minibaja}]")
        desk = self.open("run", "open.yaml")
        desk.press("ctrl+r")
        self.assertEqual(desk.time, 0, "it waits for the first touch")
        desk.do("keydown", "w", "keydown", "a")
        wait_for(lambda: desk.time > 1, "a second's drive")
        desk.do("keyup", "w", "keyup", "a")
        desk.press("Return")
        wait_for(lambda: self.query("demonstration_1.db", "SELECT summary FROM run")[0], "the run to end")
        desk.press("n")
        desk.quit("key", "q")
        self.assertEqual([path.name for path in self.folder.glob("*.db")], ["demonstration_1.db"])

        ticks = self.ticks_of("demonstration_1.db")
        self.assertGreater(float(ticks[5]["command.speed"]), 0.1)
        self.assertGreater(float(ticks[-1]["yaw"]), 0.05)
        self.simrob("train", "demonstration_1.db", "--out", "mine.weights", "--rounds", "1", "--steps", "2")

    def test_a_parameter_counts_without_enter_and_a_blocked_start_is_not_saved(self):
        desk = self.open("run", "yard.yaml", "--camera", "top")
        start = middle(desk.find_still(is_crate))
        desk.press("2")
        desk.click(*SPEED_FIELD)
        desk.do("type", "--", "-0,3")
        desk.click(900, 100)
        wait_for(lambda: middle(desk.find(is_crate))[0] > start[0] + 30, "it to back away")
        desk.press("space", "3")
        crate = desk.find_still(is_crate)
        desk.drag(middle(crate), -5 * (crate[3] - crate[1]) // 2, 0)  # to where the robot started
        desk.press("ctrl+s")
        self.assertEqual((self.folder / "yard.yaml").read_text(), YARD)
        desk.press("Escape", "ctrl+z", "ctrl+s")
        desk.quit("key", "q")
        self.assertIn("speed: -0.3", (self.folder / "yard.yaml").read_text())

    def test_a_crash_shows_in_the_window_with_the_scene_as_it_was(self):
        (self.folder / "crash.py").write_text("import os\ndef step(robot):\n    os.abort()\n")
        desk = self.open("run", "yard.yaml", "--controller", "crash.py", "--json")
        wait_for(lambda: desk.find(is_bad_news), "a red banner")
        self.assertTrue(desk.find(is_crate))
        self.assertEqual(json.loads(desk.quit("key", "q"))["outcome"], "controller_error")

    def test_a_video_has_its_frames_by_the_simulations_clock(self):
        short = ["run", "yard.yaml", "--duration", "2", "--size", "320x180", "--param", "speed=0.5"]
        self.simrob(*short, "--video", "a b.mp4", "--speed", "4")
        probe = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-of", "json", "a b.mp4"],
                                        cwd=self.folder)
        stream = json.loads(probe)["streams"][0]
        self.assertEqual((stream["width"], stream["avg_frame_rate"], stream["nb_frames"]), (320, "30/1", "16"))

        self.simrob(*short, "--video", "clip.gif")
        with Image.open(self.folder / "clip.gif") as clip:
            self.assertEqual((clip.n_frames, clip.info["duration"]), (26, 80))
            self.assertTrue(any(is_robot(*pixel) for pixel in clip.convert("RGB").getdata()))

    def test_without_ffmpeg_it_says_so_before_it_runs(self):
        refusal = self.simrob("run", "yard.yaml", "--video", "a.mp4", status=4, env=os.environ | {"PATH": "/none"})
        self.assertIn("install", refusal.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["yard.yaml"])
