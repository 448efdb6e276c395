#!/usr/bin/python3
"""The camera's speed, and what AprilTag and OpenCV make of its images. It needs python3-opencv.

    PYTHONPATH=build/python tests/bench/camera.py
"""
import ctypes
import math
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import simrob
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float64]
TAG_SIZE = 0.16  # m
LENS: dict[str, Any] = {"width": 640, "height": 480, "focal_length": [540, 545], "principal_point": [325, 235],
                        "sigma": 2}


def look_at(board: dict[str, Any], camera: dict[str, Any], seed: int) -> simrob.Reading:
    """From 1 m up, along x."""
    eye = {"name": "eye", "type": "camera", "at": [0, 0, 1], **camera}
    scenario = {"world": {"objects": [board]}, "robots": [{"model": "puck", "sensors": [eye]}]}
    with simrob.Simulation(scenario, seed=seed, manual=True) as sim:
        return simrob.Get_Sensors(sim.robot())["eye"]


class Matrix(ctypes.Structure):
    _fields_ = [("rows", ctypes.c_uint), ("columns", ctypes.c_uint), ("data", ctypes.c_double * 9)]


class Grey(ctypes.Structure):
    _fields_ = [("width", ctypes.c_int), ("height", ctypes.c_int), ("stride", ctypes.c_int), ("data", ctypes.c_void_p)]


class Found(ctypes.Structure):
    _fields_ = [("item_size", ctypes.c_size_t), ("size", ctypes.c_int), ("room", ctypes.c_int),
                ("items", ctypes.POINTER(ctypes.c_void_p))]


class Sighting(ctypes.Structure):
    _fields_ = [("detection", ctypes.c_void_p), ("figures", ctypes.c_double * 5)]


def find_tag(eye: simrob.Reading) -> tuple[Floats, Floats]:
    """Its position and its normal, in the robot's axes. AprilTag's Python module gives no poses, so this calls C."""
    library = ctypes.CDLL("libapriltag.so.3")
    library.apriltag_detector_create.restype = library.tag36h11_create.restype = ctypes.c_void_p
    library.apriltag_detector_detect.restype = ctypes.POINTER(Found)
    detector = ctypes.c_void_p(library.apriltag_detector_create())
    library.apriltag_detector_add_family_bits(detector, ctypes.c_void_p(library.tag36h11_create()), 1)
    grey = np.ascontiguousarray(eye.image[:, :, 1])
    height, width = grey.shape
    found = library.apriltag_detector_detect(detector, ctypes.byref(Grey(width, height, width, grey.ctypes.data)))[0]
    if found.size != 1:
        raise LookupError(f"AprilTag found {found.size} tags")
    (fx, _, cx), (_, fy, cy), _ = eye.camera_matrix()
    pose = (ctypes.POINTER(Matrix) * 2)()
    # AprilTag counts pixels from the corner of the first, and OpenCV from its middle.
    library.estimate_tag_pose(ctypes.byref(Sighting(found.items[0], (TAG_SIZE, fx, fy, cx + 0.5, cy + 0.5))), pose)
    library.apriltag_detector_destroy(detector)
    to_robot = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])
    return to_robot @ pose[1][0].data[:3], to_robot @ pose[0][0].data[2::3]


def tag_errors(seed: int, camera: dict[str, Any]) -> tuple[float, float]:
    """Of the position in metres and of the normal in degrees, for a tag 1 m away at a random place and slant."""
    draw = random.Random(seed).uniform
    place = np.array([1, draw(-0.25, 0.25), draw(-0.15, 0.15)])
    place /= np.linalg.norm(place)
    yaw, pitch = draw(-0.7, 0.7), draw(-0.5, 0.5)
    board = {"box": [0.001, 0.3, 0.3], "at": (place + (0, 0, 1)).tolist(), "yaw": yaw, "pitch": pitch,
             "roll": draw(-3, 3), "colour": "white", "tag": {"id": seed % 500, "size": TAG_SIZE, "side": "-x"}}
    position, normal = find_tag(look_at(board, camera, seed))
    true_normal = (math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), -math.sin(pitch))
    return float(np.linalg.norm(position - place)), math.degrees(math.acos(min(float(normal @ true_normal), 1)))


def calibrate(distortion: list[float]) -> tuple[Floats, Floats]:
    """The camera matrix and the distortion, from 20 views of a chessboard."""
    import cv2  # type: ignore[import-not-found]
    squares = np.pad(np.indices((7, 10)).sum(axis=0) % 2 * 255, 1, constant_values=255).astype(np.uint8)
    draw = random.Random(1).uniform
    views = []
    with tempfile.TemporaryDirectory() as folder:
        Image.fromarray(squares.repeat(64, 0).repeat(64, 1)).save(picture := Path(folder, "board.png"))
        for seed in range(20):
            board = {"box": [0.001, 0.48, 0.36], "at": [draw(0.7, 1), draw(-0.2, 0.2), draw(0.87, 1.13)],
                     "yaw": draw(-0.6, 0.6), "pitch": draw(-0.6, 0.6), "picture": {"file": str(picture), "side": "-x"}}
            grey = cv2.cvtColor(look_at(board, {**LENS, "distortion": distortion}, seed).image, cv2.COLOR_RGB2GRAY)
            is_found, corners = cv2.findChessboardCorners(grey, (9, 6))
            if is_found:
                views.append(cv2.cornerSubPix(grey, corners, (5, 5), (-1, -1), (cv2.TERM_CRITERIA_COUNT, 30, 0)))
    corners = np.array([(0.04 * x, 0.04 * y, 0) for y in range(6) for x in range(9)], np.float32)
    _, matrix, terms, _, _ = cv2.calibrateCamera([corners] * len(views), views, (640, 480), None, None)
    return matrix, terms[0]


def times_real_time(seed: int) -> float:
    eye = {"name": "eye", "type": "camera", "at": [0.2, 0, 0.5], "width": 160, "height": 120, "sigma": 2}
    start = time.perf_counter()
    with simrob.Simulation({"extends": "office", "robots": [{"name": "pioneer", "sensors": [eye]}]}, seed=seed,
                           duration=60) as sim:
        sim.run()
        return sim.time / (time.perf_counter() - start)


def main() -> int:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # the controller's process too
    speeds = [times_real_time(seed) for seed in range(1, 6)]
    print(f"office at 160 x 120 and 10 Hz: {statistics.median(speeds):.1f} times real time on one core "
          f"(from {min(speeds):.1f} to {max(speeds):.1f})")
    is_met = statistics.median(speeds) >= 10
    for camera in (LENS, {"preset": "pi-camera-v2"}):
        shifts, turns = zip(*(tag_errors(seed, camera) for seed in range(1, 51)))
        print(f"50 tags at 1 m, by {camera}: at most {max(shifts):.2%} off, and the normal "
              f"{statistics.median(turns):.2f} deg (median) to {max(turns):.2f}")
        is_met &= max(shifts) < 0.02
    for distortion in ([0.0] * 4, [-0.25, 0.08, 0.002, -0.001]):
        matrix, terms = calibrate(distortion)
        error = np.abs(matrix.diagonal()[:2] / LENS["focal_length"] - 1).max()
        print(f"distortion {distortion}: focal length {error:.3%} off, centre {matrix[:2, 2].round(2)}, "
              f"terms {terms.round(4)}")
        is_met &= error < 0.01
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
