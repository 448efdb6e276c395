"""ROS 2 messages as the package rosbags defines and encodes them, and a robot that sends them."""
import math
import sys
from pathlib import Path

import numpy as np
from rosbags.typesys import Stores, get_typestore

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests/cli"), str(ROOT / "tests/firmware")]
JAZZY, HUMBLE = get_typestore(Stores.ROS2_JAZZY), get_typestore(Stores.ROS2_HUMBLE)
ARRAYS = {"float32": np.float32, "float64": np.float64, "uint8": np.uint8}


def make(kind, store=JAZZY, /, **given):
    """`kind` is as in "sensor_msgs/Imu". Fields that are not given are 0, and a dictionary gives those within one."""
    name = kind if "/msg/" in kind else kind.replace("/", "/msg/")
    fields = {}
    for field, (form, detail) in store.fielddefs[name][1]:
        value = given.get(field)
        if form.name == "NAME":
            fields[field] = make(detail, store, **(value or {}))
        elif form.name == "BASE":
            fields[field] = value if value is not None else "" if detail[0] == "string" else int(field == "w")
        elif detail[0][0].name == "NAME":
            fields[field] = [make(detail[0][1], store, **item) for item in value or []]
        else:
            items = value if value is not None else [0] * detail[1]
            fields[field] = items if detail[0][1][0] == "string" else np.array(items, ARRAYS[detail[0][1][0]])
    return store.types[name](**fields)


def encode(message, store=JAZZY, little_endian=True):
    return bytes(store.serialize_cdr(message, message.__msgtype__, little_endian=little_endian))


def header(time, frame=""):
    return {"stamp": {"sec": int(time), "nanosec": int(time % 1 * 1e9)}, "frame_id": frame}


def turned(yaw):
    return {"z": math.sin(yaw / 2), "w": math.cos(yaw / 2)}


def yaw_of(rotation):
    return 2 * math.atan2(rotation.z, rotation.w)


def range_at(bearing):
    """What the foreign robot's laser sees in that direction of the robot's frame. To the rear it has no echo."""
    return 2 + math.sin(bearing) if math.cos(bearing) > -0.9 else 0


FOREIGN_FRAMES = make("tf2_msgs/TFMessage", transforms=[
    {"header": header(0, "base_link"), "child_frame_id": "laser",
     "transform": {"translation": {"x": -0.032, "z": 0.18}, "rotation": turned(math.pi / 2)}}])


def foreign_messages(time, travel):
    """By topic, of a robot like `burger` that has driven so far. Its odometry started elsewhere, its laser is turned
    and sweeps clockwise with 230 beams, and its joints have other names."""
    stamp = header(1.7e9 + time)
    angles = 6.27 - np.arange(230) * math.tau / 230
    place = {"x": 5 + travel * math.cos(2), "y": 1 + travel * math.sin(2)}
    return {
        "/odom": make("nav_msgs/Odometry", header=stamp, pose={"pose": {"position": place, "orientation": turned(2)}}),
        "/scan": make("sensor_msgs/LaserScan", header=stamp | {"frame_id": "laser"}, angle_min=angles[0],
                      angle_max=angles[-1], angle_increment=-math.tau / 230, range_min=0.1, range_max=8,
                      ranges=[range_at(angle + math.pi / 2) for angle in angles]),
        "/imu/data": make("sensor_msgs/Imu", header=stamp, angular_velocity={"z": 0.25},
                          linear_acceleration={"z": 9.75}),
        "/joint_states": make("sensor_msgs/JointState", header=stamp, name=["wheel_right_joint", "wheel_left_joint"],
                              position=[7 + travel / 0.033, -3 + travel / 0.033])}


def check_foreign_readings(test, readings):
    np.testing.assert_allclose(readings["imu"], [0, 0, 0.25, 0, 0, 9.75])
    np.testing.assert_allclose(readings["odometry"][1:3], 0, atol=1e-9)
    np.testing.assert_allclose(readings["wheels"], readings["odometry"][0] / 0.033 / math.tau * 4096, atol=250)
    test.assertEqual(len(readings["scan"]), 360)
    for beam, measured in enumerate(readings["scan"]):
        if abs(math.cos(bearing := math.radians(beam - 180)) + 0.9) > 0.01:
            np.testing.assert_allclose(float(measured), range_at(bearing) or math.inf, atol=0.015)
