"""The whole program with a real window. Needs a display, such as Xvfb's."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

SIMROB = str(Path(os.environ["SIMROB_BUILD_DIR"]) / "bin/simrob")
SHORT_RUN = [SIMROB, "run", "office", "--duration", "2", "--set", "task=null", "--json"]


def hash_of(*options):
    finished = subprocess.run([*SHORT_RUN, *options], capture_output=True, check=True, timeout=60)
    return json.loads(finished.stdout)["hash"]


class Window(unittest.TestCase):
    def test_a_screenshot_shows_the_last_frame_and_changes_nothing(self):
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder) / "last.png"
            self.assertEqual(hash_of("--screenshot", picture), hash_of("--headless"))
            with Image.open(picture) as image:
                self.assertEqual(image.size, (1280, 720))
                middle = image.convert("RGB").crop((335, 230, 635, 530)).getdata()
                self.assertGreater(sum(red > 2 * green and red > 2 * blue for red, green, blue in middle), 200,
                                   "the red robot is in the middle")

    def test_a_run_that_is_cut_short_for_a_picture_has_not_failed_unless_it_hit_something(self):
        def outcome(*options):
            finished = subprocess.run([SIMROB, "run", "office", "--json", *options], capture_output=True, timeout=60)
            return json.loads(finished.stdout)["outcome"], finished.returncode

        with tempfile.TemporaryDirectory() as folder:
            picture = ["--size", "160x160", "--screenshot", Path(folder) / "early.png"]
            self.assertEqual(outcome("--duration", "1", "--headless"), ("failure", 1))
            self.assertEqual(outcome("--duration", "1", *picture), ("timeout", 0))
            straight_on = ["--controller", "constant", "--param", "speed=1"]
            self.assertEqual(outcome("--duration", "30", *straight_on, *picture), ("failure", 1))

    def test_readings_are_the_same_with_overlays_on_or_off(self):
        with subprocess.Popen(SHORT_RUN, stdout=subprocess.PIPE) as run:
            try:
                subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", "office",
                                "mousemove", "400", "400", "sleep", "0.5", "key", "b"], check=True, timeout=60)
                windowed = json.loads(run.stdout.readline())["hash"]
                subprocess.run(["xdotool", "key", "q"], check=True, timeout=60)
                self.assertEqual(run.wait(timeout=60), 0)
            finally:
                run.kill()
        self.assertEqual(windowed, hash_of("--headless"))

    def test_a_replay_looks_like_the_run_textures_and_all(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            film = ["--size", "480x270", "--speed", "30", "--video"]
            hash_of(*film, folder / "run.gif", "--record", folder / "run.db")
            subprocess.run([SIMROB, "replay", "run.db", *film, "replay.gif"], cwd=folder, check=True,
                           capture_output=True, timeout=60)
            with Image.open(folder / "run.gif") as run, Image.open(folder / "replay.gif") as replay:
                self.assertEqual(replay.n_frames, 2)
                for clip in run, replay:
                    clip.seek(1)
                pairs = zip(run.convert("L").getdata(), replay.convert("L").getdata())
                self.assertLess(sum(abs(one - other) > 20 for one, other in pairs), 50)

    def test_a_replay_shows_the_goal_where_the_scenario_put_it(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "goal.yaml").write_text("robots: [{controller: constant}]\ntask: {reach: {goal: [2, 0]}}\n")
            subprocess.run([SIMROB, "run", "goal.yaml", "--duration", "0.2", "--headless", "--record", "run.db"],
                           cwd=folder, capture_output=True, timeout=60)
            (folder / "goal.yaml").unlink()
            subprocess.run([SIMROB, "replay", "run.db", "--no-panels", "--size", "200x200", "--view", "2,-1,3:2,0,0",
                            "--screenshot", "goal.png"], cwd=folder, check=True, capture_output=True, timeout=60)
            with Image.open(folder / "goal.png") as image:
                pixels = [image.convert("RGB").getpixel(place) for place in [(100, 100), (195, 5)]]
            self.assertEqual([green > red + 60 for red, green, _ in pixels], [True, False])

    def test_space_stops_a_real_robot_and_leaves_the_window_open(self):
        scenario = ["office", "--set", "task=null", "--duration", "1h"]
        with subprocess.Popen([SIMROB, "serve", *scenario, "--link", "tcp:0", "--lockstep", "--headless", "--json"],
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as robot:
            self.addCleanup(robot.kill)
            with subprocess.Popen([SIMROB, "drive", *scenario, "--link", robot.stderr.readline().split()[-1]],
                                  stderr=subprocess.PIPE, text=True) as host:
                try:
                    subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", "real", "mousemove",
                                    "400", "400", "sleep", "1", "key", "space"], check=True, timeout=60)
                    self.assertTrue(any(line.startswith("stopped at") for line in host.stderr))
                    self.assertIsNone(host.poll())
                    subprocess.run(["xdotool", "key", "q"], check=True, timeout=60)
                    self.assertEqual(host.wait(timeout=60), 1)
                finally:
                    host.kill()
            self.assertLess(json.loads(robot.stdout.readline())["sim_time"], 3600)

    def test_watching_keeps_the_window_open_through_edits(self):
        with tempfile.TemporaryDirectory() as folder:
            scenario = Path(folder) / "watched.yaml"
            scenario.write_text("duration: 0.2\nrobots: [{model: puck}]")
            with subprocess.Popen([SIMROB, "run", scenario, "--watch", "--json"], stdout=subprocess.PIPE,
                                  stderr=subprocess.PIPE) as run:
                try:
                    find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "watched"]
                    window = subprocess.check_output(find, timeout=60)
                    self.assertEqual(len(json.loads(run.stdout.readline())["robots"]), 1)
                    scenario.write_text("duration: soon\nrobots: []")
                    self.assertIn(b"watched.yaml:1", run.stderr.readline())
                    scenario.write_text("duration: 0.2\nrobots: [{model: jackal}, {at: [2, 0]}]")
                    self.assertEqual(len(json.loads(run.stdout.readline())["robots"]), 2)
                    self.assertEqual(subprocess.check_output(find, timeout=60), window)
                    subprocess.run(["xdotool", "mousemove", "400", "400", "sleep", "0.5", "key", "q"], check=True)
                    self.assertEqual(run.wait(timeout=60), 0)
                finally:
                    run.kill()
