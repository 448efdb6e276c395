"""simrob drive, by the wall clock, against a device that is written from the protocol's page."""
import csv
import fcntl
import os
import signal
import struct
import subprocess
import time
from pathlib import Path

from paper_device import (ACTUATE, HELLO, IDLE, PARTS, ROBOT, RUNNING, START, STOP, STOPPED, TIMED_OUT, PaperDevice,
                          encode)
from program import INTERRUPTED, SIMROB, ProgramTest, wait_until

SCRIPT = """import os, time, simrob
def step(robot):
    simrob.Send_Command(robot, simrob.turn(0.4, 1))
    simrob.Send_Command(robot, simrob.aim("pan", 3))
    if simrob.Get_Sensors(robot).time > 0.25: ACTION
"""


class Drive(ProgramTest):
    def device(self, **changes):
        device = PaperDevice(**changes)
        self.addCleanup(device.switch_off)
        return device

    def command(self, link, action="pass"):
        return ("drive", self.write("robot.yaml", ROBOT), "--link", link, "--controller",
                self.write("my.py", SCRIPT.replace("ACTION", action)))

    def under_way(self, *options):
        device = self.device()
        host = self.start(*self.command(device.link), *options)
        wait_until(lambda: device.speeds != (0, 0))
        return device, host

    def test_the_page_has_the_right_example(self):
        page = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
        self.assertIn(encode(1, HELLO, 1).hex(" ").upper(), page)

    def test_commands_become_wheel_speeds_and_counts_become_odometry(self):
        device = self.device()
        result = self.json(*self.command(device.link), "--duration", "1", "--trace", "run.csv", "--record", "run.db")
        self.assertEqual(device.commands()[-1], (6, 10, 0))  # (0.4 -+ 0.1) / 0.05
        self.assertEqual(device.payloads(ACTUATE)[-1], struct.pack("<Bf", 1, 1))
        self.assertEqual(device.state, STOPPED)
        robot = result["robots"][0]
        self.assertEqual((result["outcome"], robot["pose"], robot["readings"]["eye"]), ("timeout", None, [1.25]))

        rows = list(csv.DictReader(self.read("run.csv").splitlines()))
        self.assertEqual({row[column] for row in rows for column in ("x", "yaw", "speed", "contacts")}, {""})
        for row in rows:
            left, right = (float(row[f"wheels[{side}]"]) / 1000 * 6.283185 * 0.05 for side in (0, 1))
            self.assertAlmostEqual(float(row["odometry.yaw"]), (right - left) / 0.2, 5)
            self.assertTrue(0 <= float(row["t"]) - float(row["eye.t"]) < 0.7, row)
        self.assertGreater(float(rows[-1]["odometry.yaw"]), 0)
        self.assertEqual(self.simrob("export", "run.db").stdout, self.read("run.csv"))
        self.assertEqual(self.json("replay", "run.db", "--controller", "my.py")["outcome"], "same")

    def test_max_speed_lowers_the_limit_on_both_sides_and_keeps_the_curve(self):
        device = self.device()
        self.simrob(*self.command(device.link), "--duration", "0.3", "--max-speed", "25cm/s")
        self.assertEqual(device.payloads(START)[0], struct.pack("<ffH", 5, 0, 250))
        self.assertEqual(device.commands()[-1], (3, 5, 0))

    def test_a_crash_or_an_overrun_stops_the_robot(self):
        for action in ("os.abort()", "time.sleep(100)"):
            device = self.device()
            self.simrob(*self.command(device.link, action), "--step-budget", "0.7", status=3)
            self.assertEqual((device.state, device.payloads(STOP)[0][0]), (STOPPED, 3))
        self.assertEqual(device.commands()[-1], (0, 0, 0))  # long before its budget had run out

    def test_ctrl_c_stops_the_robot_and_saves_the_recording(self):
        device, host = self.under_way("--record", "run.db")
        host.send_signal(signal.SIGINT)
        self.assertEqual((host.wait(60), device.state), (INTERRUPTED, STOPPED))
        self.assertEqual(self.json("replay", "run.db")["outcome"], "cut_short")

    def test_each_way_to_lose_the_link_ends_the_run_for_good(self):
        for change, cause in [({"is_mute": True}, "link was lost"), ({"silent_part": 3}, "stopped: 'eye'"),
                              ({"frozen_stamp": bytes(4)}, "gave no new reading"),
                              ({"state": TIMED_OUT}, "stopped itself"), ({"state": IDLE}, "board restarted")]:
            with self.subTest(cause):
                device, host = self.under_way()
                greetings = len(device.payloads(HELLO))
                vars(device).update(change)
                self.assertEqual(host.wait(60), 4)
                self.assertIn(cause, self.read("err"))
                self.assertNotEqual(device.state, RUNNING)
                self.assertEqual(len(device.payloads(HELLO)), greetings)

    def test_after_ctrl_z_it_does_not_drive_on(self):
        device, host = self.under_way()
        host.send_signal(signal.SIGSTOP)
        time.sleep(0.3)
        host.send_signal(signal.SIGCONT)
        self.assertEqual((host.wait(60), device.state), (4, STOPPED))
        self.assertIn("held up", self.read("err"))

    def test_it_stops_for_good_while_nobody_reads_its_output(self):
        device = self.device()
        command = self.command(device.link, "print('chatter' * 20000)")
        with subprocess.Popen([SIMROB, *command, "--step-budget", "0.3"], cwd=self.folder, env=self.environment,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as host:
            wait_until(lambda: device.state == STOPPED)
            host.communicate(timeout=60)
        self.assertIn((6, 10, 0), device.commands())
        self.assertEqual(device.commands()[-1], (0, 0, 0))

    def test_the_duration_holds_between_two_ticks(self):
        result = self.json(*self.command(self.device().link), "--duration", "0.3", "--control-rate", "0.1")
        self.assertEqual(result["sim_time"], 0.3)

    def test_an_unplugged_board_is_a_link_error(self):
        device, host = self.under_way("--json")
        device.switch_off()
        self.assertEqual(host.wait(60), 4)
        self.assertIn('"outcome":"link_error"', self.read("out"))

    def test_it_waits_for_a_board_that_restarts_when_its_port_opens(self):
        self.simrob(*self.command(self.device(boot_time=1.6).link), "--duration", "0.2")

    def test_a_device_that_cannot_be_greeted_is_explained(self):
        cases = {"only garbage.*--baud": {"boot_time": 100}, "nothing answers.*--baud": {"is_mute": True},
                 "version 2 of the protocol": {"version": 2}, "does not answer.*RX": {"is_deaf": True}}
        commands = {cause: self.command(self.device(**changes).link) for cause, changes in cases.items()}
        hosts = {cause: subprocess.Popen([SIMROB, *command], cwd=self.folder, env=self.environment, text=True,
                                         stderr=subprocess.PIPE) for cause, command in commands.items()}
        for cause, host in hosts.items():
            self.assertRegex(host.communicate(timeout=60)[1], cause)
            self.assertEqual(host.returncode, 4)

    def test_every_mismatch_is_named_and_nothing_moves(self):
        device = self.device(parts=[(0, 2, 20, "wheels", "encoder"), PARTS[1], (0, 1, 0, "pan", "infrared"),
                                    (0, 1, 0, "front", "sonar")])
        reason = self.json(*self.command(device.link), status=4)["reason"]
        for words in ("ticks 1000 in the file, and 20 on", "servo in the file, and infrared on",
                      "device lacks the sensor 'eye'", "file lacks the sensor 'front'"):
            self.assertIn(words, reason)
        self.assertEqual(device.payloads(START), [])

    def test_a_port_that_cannot_be_opened_is_explained(self):
        device = self.device()
        fcntl.flock(device.far_end, fcntl.LOCK_EX)
        for link, status, cause in [("serial:/dev/no-such-port", 4, "no such port"), (device.link, 4, "serial monitor"),
                                    ("serial:robot.yaml", 4, "not a serial port"), ("/dev/x", 2, "serial:/dev/x"),
                                    ("tcp:localhost", 2, "expected a port")]:
            self.assertIn(cause, self.simrob(*self.command(link), status=status).stderr)

    def test_a_port_without_permission_names_the_group(self):
        device = self.device()
        os.fchmod(device.far_end, 0)
        as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        finished = subprocess.run([*as_user, SIMROB, "drive", "line", "--link", device.link], capture_output=True,
                                  text=True, env=self.environment)
        self.assertIn("dialout", finished.stderr)
