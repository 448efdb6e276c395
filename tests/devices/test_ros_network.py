"""`run --ros2` and `drive --link ros2:`, with Fast DDS on the other side. All stays on loopback."""
import json
import math
import os
import re
import signal
import subprocess
import threading
import time
from collections import defaultdict

import numpy as np
from ros_messages import (FOREIGN_FRAMES, HUMBLE, JAZZY, check_foreign_readings, encode, foreign_messages, header, make,
                          yaw_of)

from program import BUILD, ProgramTest, wait_until

DOMAIN = str(40 + os.getpid() % 50)


class Peer:
    def __init__(self, test):
        self.process = test.enterContext(subprocess.Popen([BUILD / "tests/devices/dds_peer", DOMAIN], text=True,
                                                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=1))
        test.addCleanup(self.process.kill)
        self.types, self.heard = {}, defaultdict(list)
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for topic, data in map(str.split, self.process.stdout):
            self.heard[topic[2:]].append(JAZZY.deserialize_cdr(bytes.fromhex(data), self.types[topic[2:]]))

    def add(self, verb, topic, kind, quality="reliable"):
        package, *_, name = kind.split("/")
        self.types[topic] = f"{package}/msg/{name}"
        print(verb, "rt" + topic, f"{package}::msg::dds_::{name}_", quality, file=self.process.stdin)

    def send(self, topic, message, quality="reliable", store=JAZZY):
        if topic not in self.types:
            self.add("publish", topic, message.__msgtype__, quality)
        print("send", "rt" + topic, encode(message, store).hex(), file=self.process.stdin)

    def newest(self, topic):
        wait_until(lambda: self.heard[topic], 20)
        return self.heard[topic][-1]


class RosTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment["ROS_DOMAIN_ID"] = DOMAIN
        self.peer = Peer(self)


ROOM = """\
world: {objects: [{box: [0.2, 20, 1], at: [3.1, 0, 0.5], colour: red}]}
noise: false
duration: 60
robots:
  - name: first
    model: burger
    sensors:
      - {name: front, type: sonar, at: [0.04, 0, 0.1]}
      - {name: eye, type: camera, at: [0.04, 0, 0.1], width: 320, rate: 2, fov: 90deg}
"""


class SimulatedRobot(RosTest):
    def keep_sending(self, topic, message, until):
        wait_until(lambda: self.peer.send(topic, message) or until(), 20)

    def test_it_publishes_its_sensors_frames_and_clock(self):
        self.start("run", self.write("room.yaml", ROOM), "--ros2")
        wait_until(lambda: "serving" in self.read("err"))
        for topic, kind in {"/scan": "LaserScan", "/front": "Range", "/imu": "Imu", "/joint_states": "JointState",
                            "/eye/image_raw": "Image", "/eye/camera_info": "CameraInfo"}.items():
            self.peer.add("subscribe", topic, "sensor_msgs/" + kind, "best_effort" if topic == "/scan" else "reliable")
        self.peer.add("subscribe", "/clock", "rosgraph_msgs/Clock", "best_effort")
        self.peer.add("subscribe", "/tf", "tf2_msgs/TFMessage")
        self.peer.add("subscribe", "/tf_static", "tf2_msgs/TFMessage", "latched")

        scan = self.peer.newest("/scan")
        self.assertAlmostEqual(scan.ranges[round((0.3 - scan.angle_min) / scan.angle_increment)],
                               3.032 / math.cos(math.radians(17)), places=2)
        self.assertAlmostEqual(self.peer.newest("/front").range, 2.96, places=2)
        self.assertAlmostEqual(self.peer.newest("/imu").linear_acceleration.z, 9.81, delta=0.2)
        self.assertEqual(self.peer.newest("/joint_states").name, ["left_wheel_joint", "right_wheel_joint"])
        image = self.peer.newest("/eye/image_raw")
        self.assertEqual((image.encoding, image.data.reshape(240, 320, 3)[100, 160].argmax()), ("rgb8", 0))
        np.testing.assert_allclose(self.peer.newest("/eye/camera_info").k, [160, 0, 159.5, 0, 160, 119.5, 0, 0, 1])
        self.assertGreater(self.peer.newest("/clock").clock.sec + self.peer.newest("/clock").clock.nanosec, 0)

        frames = {one.child_frame_id: one for topic in ("/tf", "/tf_static")
                  for one in self.peer.newest(topic).transforms}
        chain = [scan.header.frame_id]
        while chain[-1] in frames:
            chain.append(frames[chain[-1]].header.frame_id)
        self.assertEqual(chain, ["scan_link", "base_link", "base_footprint", "odom"])
        self.assertEqual(frames["scan_link"].transform.translation.x, -0.032)
        turn = frames[image.header.frame_id].transform.rotation
        np.testing.assert_allclose(np.array([turn.x, turn.y, turn.z, turn.w]) / turn.w, [-1, 1, -1, 1])

    def test_each_robot_obeys_its_own_cmd_vel_of_either_type_until_that_stops(self):
        self.start("run", self.write("two.yaml", ROOM + "  - {name: 2nd one, model: mecanum, at: [0, 2]}\n"), "--ros2")
        for name in ("first", "n2nd_one"):
            self.peer.add("subscribe", f"/{name}/odom", "nav_msgs/Odometry")
        first, second = (lambda name=name: self.peer.newest(f"/{name}/odom") for name in ("first", "n2nd_one"))
        self.keep_sending("/first/cmd_vel", make("geometry_msgs/Twist", angular={"z": 1}),
                          lambda: yaw_of(first().pose.pose.orientation) > 0.5)
        self.assertEqual(second().pose.pose.position.y, 0)
        self.keep_sending("/n2nd_one/cmd_vel", make("geometry_msgs/TwistStamped", twist={"linear": {"y": 0.2}}),
                          lambda: second().pose.pose.position.y > 0.2)
        self.assertAlmostEqual(second().twist.twist.linear.y, 0.2, delta=0.02)
        self.assertEqual((second().header.frame_id, first().twist.twist.angular.z), ("n2nd_one/odom", 0))
        wait_until(lambda: second().twist.twist.linear.y == 0, 5)
        self.assertAlmostEqual(second().pose.pose.position.y, 0.2 + 0.5 * 0.2, delta=0.06)

    def test_by_default_each_socket_is_tied_to_loopback(self):
        self.environment["CYCLONEDDS_URI"] = "<this is ignored"
        process = self.start("run", "office", "--ros2")
        wait_until(lambda: "on this computer alone" in self.read("err"))
        own = [line.split()[4] for line in subprocess.check_output(["ss", "-Hanput"], text=True).splitlines()
               if f"pid={process.pid}," in line]
        self.assertGreater(len(own), 1)
        self.assertEqual([address for address in own if "%lo:" not in address], [])

    def test_an_unchanged_controller_drives_it_through_ros(self):
        self.start("run", "playpen", "--robot", "burger", "--ros2", "--ros-namespace", "tb3", "--ros-twist", "stamped")
        result = self.json("drive", "burger", "--link", "ros2:tb3", "--ros-interface", "lo", "--ros-peer", "127.0.0.1",
                           "--controller", "avoid", "--duration", "4")
        self.assertEqual(result["outcome"], "timeout")
        self.assertGreater(result["robots"][0]["distance"], 0.15)


class ForeignRobot(RosTest):
    def drive(self, *arguments, kind="Twist", robot="burger", meanwhile=lambda seconds, process, messages: None):
        """Plays the robot until `drive` ends. Gives its result, and the speeds that it asked for."""
        self.peer.add("subscribe", "/cmd_vel", "geometry_msgs/" + kind)
        self.peer.send("/tf_static", FOREIGN_FRAMES, "latched")
        process = self.start("drive", robot, "--link", "ros2:", "--json", *arguments,
                             *(() if "--controller" in arguments else ("--controller=constant", "--param=speed=0.2")))
        start, travel, ticks = time.monotonic(), 0, 0
        while process.poll() is None and time.monotonic() < start + 30:
            speeds = [getattr(message, "twist", message).linear.x for message in self.peer.heard["/cmd_vel"]]
            travel += 0.05 * sum(speeds[-1:])
            ticks += bool(speeds)
            messages = foreign_messages(time.monotonic() - start, travel)
            meanwhile(0.05 * ticks, process, messages)
            for topic, message in messages.items():
                self.peer.send(topic, message, "best_effort" if topic == "/scan" else "reliable", HUMBLE
                               if topic == "/front" else JAZZY)
            time.sleep(0.05)
        speeds = [getattr(message, "twist", message).linear.x for message in self.peer.heard["/cmd_vel"]]
        return json.loads(self.read("out") or "null"), speeds

    def test_its_readings_are_converted_and_each_conversion_is_named(self):
        result, speeds = self.drive("--duration", "1.5", "--max-speed", "0.15")
        self.assertEqual((result["outcome"], max(speeds), speeds[-1]), ("timeout", 0.15, 0))
        self.assertGreater(result["robots"][0]["odometry"]["x"], 0.1)
        check_foreign_readings(self, result["robots"][0]["readings"])
        for words in ("230 beams", "yaw of 90 deg", "0 when it has no echo", "reads /imu/data"):
            self.assertIn(words, self.read("err"))

    def test_a_stamped_robot_with_a_large_camera_and_a_range_of_humble(self):
        robot = self.write("mine.yaml", "extends: burger\nsensors: [{name: eye, type: camera, rate: 2}, "
                                        "{name: front, type: sonar}]")
        look = self.write("look.py", "import simrob\ndef step(robot):\n    pixel = simrob.Get_Sensors(robot)['eye']"
                                     ".image[119, 0]\n    simrob.Send_Command(robot, simrob.turn(pixel[0] / 1000, 0))")
        pixels = np.zeros((480, 640, 3), np.uint8)
        pixels[476:, :2, 2] = 200

        def add(seconds, process, messages):
            messages["/front"] = make("sensor_msgs/Range", HUMBLE, header=header(time.time()), max_range=4, range=1.5)
            if int(20 * time.monotonic()) % 4 == 0:
                messages["/camera/image_raw"] = make("sensor_msgs/Image", header=header(time.time()), width=640,
                                                     height=480, step=1920, encoding="bgr8", data=pixels.ravel())
        result, speeds = self.drive("--duration", "1", "--controller", look,
                                    kind="TwistStamped", robot=robot, meanwhile=add)
        self.assertEqual((max(speeds), result["robots"][0]["readings"]["front"]), (0.1, [1.5]))

    def test_a_scan_that_is_stuck_stops_it(self):
        stuck = foreign_messages(0, 0)["/scan"]
        result, speeds = self.drive(meanwhile=lambda seconds, _, messages: seconds > 0.5 and messages.update(
            {"/scan": stuck}))
        self.assertEqual((result["outcome"], max(speeds), speeds[-1]), ("link_error", 0.2, 0))
        self.assertIn("'scan' got no new reading", result["robots"][0]["reason"])
        self.assertLess(result["sim_time"], 2.5)

    def test_ctrl_c_stops_it(self):
        _, speeds = self.drive(
            meanwhile=lambda seconds, process, _: seconds == 0.5 and process.send_signal(signal.SIGINT))
        self.assertEqual((max(speeds), speeds[-1]), (0.2, 0))

    def test_a_closed_terminal_stops_it(self):
        _, speeds = self.drive(
            meanwhile=lambda seconds, process, _: seconds == 0.5 and process.send_signal(signal.SIGHUP))
        self.assertEqual((max(speeds), speeds[-1]), (0.2, 0))

    def test_a_laser_that_goes_blind_stops_it(self):
        def blind(seconds, _, messages):
            if seconds > 0.5:
                messages["/scan"].ranges = messages["/scan"].ranges[:0]
        result, speeds = self.drive(meanwhile=blind)
        self.assertEqual((result["outcome"], max(speeds), speeds[-1]), ("link_error", 0.2, 0))
        self.assertIn("0 beams", result["robots"][0]["reason"])

    def test_two_robots_with_the_same_topics_are_refused(self):
        self.start("run", "playpen", "--robot", "burger", "--ros2")
        for _ in range(40):
            self.peer.send("/odom", foreign_messages(0, 0)["/odom"], "reliable")
            time.sleep(0.05)
        refusal = self.simrob("drive", "burger", "--link=ros2:", "--controller=constant", "--duration=5", status=4)
        self.assertIn("2 robots publish /odom", refusal.stderr)

    def test_it_stands_while_the_controller_hangs(self):
        hangs = self.write("hangs.py", "import simrob, time\ndef step(robot):\n    simrob.Send_Command(robot, simrob."
                                       "turn(0.2, 0))\n    time.sleep(9 * (simrob.Get_Sensors(robot).time > 0.3))")
        result, speeds = self.drive("--controller", hangs)
        self.assertEqual(result["outcome"], "controller_error")
        self.assertRegex("".join("1" if speed else "0" for speed in speeds), "^0*1+0{12,}$")

    def test_the_wrong_robot_file_moves_nothing(self):
        result, speeds = self.drive(robot="uno_rover")
        self.assertEqual((result["outcome"], speeds), ("link_error", []))
        self.assertEqual(re.findall(r"'(\w+)' needs a sensor_msgs/msg/Range", result["reason"]),
                         ["left", "front", "right", "ir_left", "ir_right"])
