"""Bags that SimRob writes, read by rosbags; and bags that rosbags writes, read by SimRob."""
import csv
import math
import random
from collections import defaultdict

import numpy as np
from ros_messages import FOREIGN_FRAMES, JAZZY, check_foreign_readings, encode, foreign_messages, yaw_of
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer

from program import ProgramTest

PAIR = """\
world: {objects: [{box: [0.2, 20, 1], at: [2.1, 0, 0.5], colour: red}]}
duration: 3
robots:
  - name: one
    model: burger
    yaw: 0.4
    params: {speed: 0.2, turn_rate: 0.2}
    servos: [{name: pan, at: [0, 0, 0.3]}]
    sensors:
      - {name: front, type: sonar, link: pan, sigma: 0.01}
      - {name: eye, type: camera, at: [0.05, 0, 0.1], sigma: 9}
      - {name: depth, type: depth_camera, at: [0.05, 0, 0.1], width: 8}
      - {name: gps, type: gps}
  - {name: two, model: uno_car, at: [0, 3], params: {speed: 0.3, steer: 0.2}}
"""


def seconds(stamp):
    return round(stamp.sec + stamp.nanosec / 1e9, 6)


class Export(ProgramTest):
    def setUp(self):
        super().setUp()
        self.simrob("run", self.write("pair.yaml", PAIR), "--record", "run.db", "--trace", "run.csv")
        self.count = self.json("export", "run.db", "--out", "run.mcap")["messages"]
        self.rows = list(csv.DictReader(self.read("run.csv").splitlines()))

    def test_rosbags_reads_every_message_with_the_values_of_the_trace(self):
        ticks = defaultdict(lambda: defaultdict(list))
        with AnyReader([self.folder / "run.mcap"]) as bag:
            for connection in bag.connections:  # by the bag's own definitions, and by those of ROS 2
                self.assertEqual(bag.typestore.hash_rihs01(connection.msgtype), JAZZY.hash_rihs01(connection.msgtype))
                self.assertIn(JAZZY.hash_rihs01(connection.msgtype).encode(), (self.folder / "run.mcap").read_bytes())
            for connection, time, data in bag.messages():
                message = JAZZY.deserialize_cdr(data, connection.msgtype)
                self.assertEqual(encode(message), bytes(data))
                ticks[round(time / 1e9, 6)][connection.topic].append(message)
            self.assertEqual(bag.message_count, self.count)
        self.assertEqual(sum(len(some) for tick in ticks.values() for some in tick.values()), self.count)

        for row in self.rows:
            tick, name = ticks[float(row["t"])], row["robot"]
            odometry, = tick[f"/{name}/odom"] or [None]
            values = {"t": seconds(tick["/clock"][0].clock), "command.speed": tick[f"/{name}/cmd_vel"][0].linear.x,
                      "odometry.x": odometry.pose.pose.position.x, "odometry.t": seconds(odometry.header.stamp),
                      "odometry.yaw": yaw_of(odometry.pose.pose.orientation)}
            for scan in tick[f"/{name}/scan"]:
                values |= {f"scan[{beam}]": value for beam, value in enumerate(scan.ranges)}
            for sonar in tick[f"/{name}/front"]:
                values |= {"front": sonar.range, "front.t": seconds(sonar.header.stamp)}
            if name == "one":
                imu, joints = tick["/one/imu"][0], tick["/one/joint_states"][0]
                values |= {"imu.gyro_z": imu.angular_velocity.z, "imu.accel_x": imu.linear_acceleration.x,
                           "gps.y": tick["/one/gps"][0].data[1],
                           "wheels[1]": joints.position[joints.name.index("right_wheel_joint")] * 4096 / math.tau}
                self.assertEqual(tick["/one/eye/image_raw"][0].data.size, 160 * 120 * 3)
                self.assertTrue(1.5 < tick["/one/depth/image_raw"][0].data.view(np.float32)[20] < 4)
            else:
                self.assertAlmostEqual(tick["/two/cmd_vel"][0].angular.z, 0.3 * math.tan(0.2) / 0.26)
            frames = {one.child_frame_id: one.transform for message in tick["/tf"] for one in message.transforms}
            odom, base = frames[f"{name}/odom"], frames[f"{name}/base_footprint"].translation
            place = complex(base.x, base.y) * np.exp(1j * yaw_of(odom.rotation)) + odom.translation.x
            self.assertAlmostEqual(place.real, float(row["x"]), places=3)
            np.testing.assert_allclose(list(values.values()), [float(row[key]) for key in values], rtol=1e-6, atol=1e-9)

    def test_a_controller_gives_the_same_commands_on_its_bag(self):
        for robot in ("burger", "mecanum", "kit_car"):
            self.simrob("run", "playpen", "--robot", robot, "--duration", "8", "--record", f"{robot}.db", status=1)
            self.simrob("export", f"{robot}.db", "--out", f"{robot}.mcap")
            replay = ("replay", f"{robot}.mcap", "--robot", robot, "--tolerance", "0.01", "--controller")
            self.assertGreater(self.json(*replay, "avoid")["ticks"], 30, robot)
            self.assertEqual(self.json(*replay, "constant", status=1)["outcome"], "differs")

    def test_one_of_several_robots_must_be_chosen(self):
        self.assertIn("one, two; choose", self.simrob("replay", "run.mcap", status=2).stderr)
        readings = self.json("replay", "run.mcap", "--ros-namespace", "one")["robots"][0]["readings"]
        self.assertLessEqual({"front", "imu", "scan", "odometry"}, set(readings))


class Import(ProgramTest):
    def write_bag(self, name, is_compressed=False, little_endian=True, storage=StoragePlugin.MCAP):
        writer = Writer(self.folder / name, version=9, storage_plugin=storage)
        if is_compressed:
            writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
        with writer:
            connections = {}
            for tick in range(101):
                messages = foreign_messages(tick / 10, 0.02 * min(tick, 90))
                for topic, message in (messages | ({"/tf_static": FOREIGN_FRAMES} if tick == 5 else {})).items():
                    if topic not in connections:
                        connections[topic] = writer.add_connection(topic, message.__msgtype__, typestore=JAZZY)
                    writer.write(connections[topic], 1_700_000_000 * 10**9 + tick * 10**8,
                                 encode(message, little_endian=little_endian))
        return name

    def test_a_foreign_bag_gives_the_readings_that_the_robot_file_describes(self):
        for bag in (self.write_bag("plain"), self.write_bag("zstd", True) + "/zstd.mcap",
                    self.write_bag("big", little_endian=False)):
            result = self.json("replay", bag, "--robot", "burger")
            self.assertAlmostEqual(result["sim_time"], 10)
            self.assertAlmostEqual(result["robots"][0]["odometry"]["x"], 1.8)
            check_foreign_readings(self, result["robots"][0]["readings"])
        self.assertEqual(len(self.json("replay", "plain")["robots"][0]["readings"]["scan"]), 230)

    def test_calibrate_takes_a_bag(self):
        fit = self.json("calibrate", "burger", "--drive", self.write_bag("straight") + ":distance=1.89m")
        self.assertAlmostEqual(fit["drive"]["wheel_radius"]["value"], 0.033 * 1.05, places=5)
        other = self.write("other.yaml", "{extends: burger, drive: {wheel_radius: 36mm}}")
        fit = self.json("calibrate", other, "--drive", "straight:distance=1.89m")
        self.assertAlmostEqual(fit["drive"]["wheel_radius"]["value"], 0.033 * 1.05, places=4)

    def test_a_bag_without_commands_is_not_compared(self):
        self.assertIn("no commands", self.simrob("replay", self.write_bag("bag"), "--robot", "burger", "--controller",
                                                 "constant", status=2).stderr)

    def test_damage_is_named_or_harmless(self):
        old = self.write_bag("old", storage=StoragePlugin.SQLITE3)
        self.assertIn("-s mcap", self.simrob("replay", old, status=2).stderr)
        whole = (self.folder / self.write_bag("bag") / "bag.mcap").read_bytes()
        (self.folder / "cut.mcap").write_bytes(whole[:-9000])
        self.assertIn("cut short", self.simrob("replay", "cut.mcap").stderr)
        for seed in range(40):
            chance, damaged = random.Random(seed), bytearray(whole)
            for _ in range(3):
                damaged[chance.randrange(12000)] = chance.randrange(256)
            (self.folder / "damaged.mcap").write_bytes(damaged)
            self.assertIn(self.start("replay", "damaged.mcap").wait(30), (0, 2), self.read("err"))
