"""The windows of a shared run's host and guests. Needs a display, such as Xvfb's."""
import json
import re
import subprocess
import tempfile
import unittest

from desk import PATIENCE, SIMROB, Desk, wait_for

FIRE_RAIN = 1008, 340  # the button, while there are no guests


class SharedWindows(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = scratch.name

    def read_addresses(self, lines):
        self.addresses = dict(re.findall(r"(\S+) +simrob join (\S+)", "".join(lines)))

    def join(self, seat):
        host = subprocess.Popen([SIMROB, "run", "square", "--share", "--headless", "--seat", "watch", "--seat", seat,
                                 "--set", "people.stroller.repeat=1"], stderr=subprocess.PIPE, text=True)
        self.addCleanup(host.communicate)
        self.addCleanup(host.kill)
        self.read_addresses(host.stderr.readline() for _ in range(3))
        return Desk(self, self.folder, "join", self.addresses[seat])

    def look(self):
        return json.loads(subprocess.run([SIMROB, "join", self.addresses["watch"], "--headless", "--duration", "0.1",
                                          "--json"], capture_output=True, check=True, timeout=PATIENCE).stdout)

    def test_keys_and_a_click_walk_the_avatar(self):
        desk = self.join("walk:ada")

        def ada():
            return self.look()["people"][0]

        desk.do("keydown", "a")
        wait_for(lambda: ada()["pose"]["x"] < -4, "her to walk to the left")
        desk.do("keyup", "a")
        wait_for(lambda: ada()["activity"] == "standing", "her to stop")
        stop = ada()["pose"]["x"]
        self.assertGreater(stop, -12)
        desk.click(800, 560)
        wait_for(lambda: ada()["pose"]["x"] > stop + 1, "her to walk to the click")

    def test_keys_drive_the_seats_robot_and_hand_it_back(self):
        desk = self.join("drive:porter")
        desk.press("Tab", "space")  # the seat allows neither
        desk.do("keydown", "s")
        wait_for(lambda: self.look()["robots"][1]["speed"] < -0.25, "it to reverse")
        desk.do("keyup", "s")
        self.assertEqual([robot["state"] == "driven by a guest" for robot in self.look()["robots"]], [False, True])
        desk.press("k")
        wait_for(lambda: self.look()["robots"][1]["state"] == "driving", "its controller")

    def test_the_host_directs_and_only_q_ends_the_run(self):
        desk = Desk(self, self.folder, "run", "square", "--share")
        self.read_addresses(desk.messages)
        desk.press("space", "Escape")
        desk.click(*FIRE_RAIN)
        wait_for(lambda: self.look()["events"]["rain"] == 1, "rain")
        self.assertEqual(self.look()["outcome"], "running")
        desk.quit("key", "q")
        self.assertEqual(desk.program.returncode, 1)
