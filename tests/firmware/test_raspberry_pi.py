"""The Raspberry Pi example, unchanged, over TCP on loopback."""
import json
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from firmware_rig import BUILD, ROOT, SIMROB, read_trace

PROGRAM = BUILD / "tests/firmware/raspberry_pi"
ROBOT = ROOT / "sdk/firmware/raspberry_pi/robot.yaml"


class RaspberryPi(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(subprocess.Popen([PROGRAM, "0"], stdout=subprocess.PIPE, text=True))
        self.addCleanup(self.server.kill)
        self.link = self.server.stdout.readline().split()[-1]

    def drive_a_little(self):
        with tempfile.TemporaryDirectory() as scratch:
            host = subprocess.run([SIMROB, "drive", ROBOT, "--link", self.link, "--controller=constant",
                                   "--param=speed=0.2", "--duration=1", "--trace=trace.csv", "--headless", "--json"],
                                  cwd=scratch, capture_output=True, text=True, timeout=60)
            self.assertEqual(host.returncode, 0, host.stderr)
            self.assertEqual(json.loads(host.stdout)["outcome"], "timeout")
            return read_trace(Path(scratch, "trace.csv"))[-1]

    def test_it_listens_on_loopback_and_ends_cleanly(self):
        self.assertRegex(self.link, r"^tcp:127\.0\.0\.1:\d+$")
        self.server.terminate()
        self.assertEqual(self.server.wait(10), 0)

    def test_it_can_be_driven_after_a_host_that_went_silent(self):
        with socket.create_connection(("127.0.0.1", int(self.link.split(":")[-1]))):
            last = self.drive_a_little()
        self.assertEqual(float(last["front"]), float("inf"))
        self.assertAlmostEqual(float(last["odometry.x"]), 0.17, delta=0.08)

    def test_it_explains_a_bad_port_or_address(self):
        for arguments in (["port"], ["70000"], ["0", "nowhere"]):
            refused = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, timeout=10)
            self.assertEqual(refused.returncode, 1)
            self.assertIn("usage:", refused.stderr)
