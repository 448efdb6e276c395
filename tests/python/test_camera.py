"""Cameras, against geometry worked out here, and against the AprilTag library."""
import math
import random
import sqlite3
import sys
import zlib
from contextlib import closing

import numpy as np
from library import ROOT, ProgramTest, simrob
from PIL import Image, ImageOps
from program import compile_plugin

sys.path.append(str(ROOT / "tests/bench"))
import camera as bench  # noqa: E402


def scene(objects, ground=False, **camera):
    """The eye is at (0, 0, 1), and looks along x."""
    return {"world": {"objects": objects, "ground": ground}, "physics": {"engine": "kinematic"},
            "robots": [{"name": "robot", "model": "puck", "at": [0, 0, 0],
                        "sensors": [{"name": "eye", "type": "camera", "at": [0, 0, 1], **camera}]}]}


def image_of(scenario, seed=1):
    with simrob.Simulation(scenario, seed=seed, manual=True) as sim:
        return simrob.Get_Sensors(sim.robot())["eye"].image


FLOOR = {"box": [0.2, 0.2, 0.1], "at": [0, 0, -0.05]}


class Geometry(ProgramTest):
    def test_each_depth_is_where_its_ray_meets_a_slanting_wall(self):
        for seed in range(8):
            draw = random.Random(seed).uniform
            width, height, fov = int(draw(5, 50)), int(draw(5, 30)), draw(0.3, 1.2)
            distance, yaw = draw(1, 3), draw(-0.5, 0.5)
            wall = {"box": [0.001, 90, 90], "at": [distance, 0, 1], "yaw": yaw}
            depths = image_of(scene([FLOOR, wall], type="depth_camera", width=width, height=height, fov=fov))
            left = ((width - 1) / 2 - np.arange(width)) * math.tan(fov / 2) / (width / 2)
            self.assertEqual((depths.shape, depths.dtype), ((height, width), np.float32))
            np.testing.assert_allclose(depths, np.tile(distance / (1 + left * math.tan(yaw)), (height, 1)), atol=2e-3)

    def test_a_ball_appears_where_the_lens_formula_puts_it(self):
        for seed in range(8):
            draw = random.Random(seed).uniform
            x, y, k1, k2, p1, p2 = (draw(-most, most) for most in (0.4, 0.3, 0.2, 0.05, 0.01, 0.01))
            ball = {"sphere": 0.04, "at": [2, -2 * x, 1 - 2 * y], "colour": "black"}
            image = image_of(scene([FLOOR, ball], width=200, height=150, focal_length=[200, 190],
                                   principal_point=[104, 72], distortion=[k1, k2, p1, p2]))
            cover = np.clip(0.95 - image[:, :, 2] / np.median(image[:, :, 2], axis=1, keepdims=True), 0, 0.6)
            r2 = x * x + y * y
            radial = 1 + k1 * r2 + k2 * r2 * r2
            expected = (72 + 190 * (y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y),
                        104 + 200 * (x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x)))
            np.testing.assert_allclose((np.indices(cover.shape) * cover).sum(axis=(1, 2)) / cover.sum(), expected,
                                       atol=0.2)

    def test_depths_beyond_the_range_are_marked(self):
        posts = [{"box": [0.02, 0.2 * x, 9], "at": [x, y * x, 1]} for x, y in ((0.3, 0.4), (1, 0), (3, -0.4))]
        row = image_of(scene([FLOOR, *posts], type="depth_camera", width=3, height=1, range=[0.5, 2]))[0]
        np.testing.assert_allclose(row, [-math.inf, 0.99, math.inf], atol=1e-4)

    def test_apriltag_finds_a_tag_within_two_percent(self):
        for seed in range(1, 5):
            shift, turn = bench.tag_errors(seed, {"preset": "pi-camera-v2"})
            self.assertLess(shift, 0.02)
            self.assertLess(turn, 5)


class Looks(ProgramTest):
    def test_a_picture_is_upright_and_not_mirrored(self):
        colours = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]], np.uint8)
        Image.fromarray(colours.repeat(32, 0).repeat(32, 1)).save(self.folder / "four.png")
        board = {"box": [0.01, 1, 1], "at": [1, 0, 1], "yaw": "180deg", "picture": str(self.folder / "four.png")}
        np.testing.assert_array_equal(image_of(scene([FLOOR, board], width=40, height=40))[10::20, 10::20] > 80,
                                      colours > 80)

    def test_a_roof_that_is_out_of_sight_throws_a_shadow(self):
        sunlit, shaded = (image_of(scene(roof, ground=True, pitch="90deg", sees_self=False)).mean()
                          for roof in ([], [{"box": [30, 30, 0.1], "at": [0, 0, 2]}]))
        self.assertLess(shaded, 0.85 * sunlit)

    def test_it_shows_people_and_other_robots(self):
        empty = scene([], ground=True, type="depth_camera", pitch="10deg")
        busy = empty | {"people": [{"at": [3, 1]}], "robots": [*empty["robots"], {"model": "pioneer", "at": [3, -1]}]}
        with simrob.Simulation(busy, manual=["robot"]) as sim:
            depths = simrob.Get_Sensors(sim.robot())["eye"].image
        for half in (np.s_[:, :80], np.s_[:, 80:]):
            self.assertAlmostEqual(np.median(depths[half][(depths < image_of(empty) - 0.01)[half]]), 3, delta=0.3)

    def test_a_tag_on_a_robot_shows_with_its_looks_as_with_its_body(self):
        box = {"box": [0.4, 0.4, 2], "at": [0, 0, 1.05], "colour": "red"}
        images = []
        for looks in ([], [box]):
            scenario = scene([FLOOR], ground=True)
            scenario["robots"].append({"name": "other", "at": [1.5, 0], "looks": looks,
                                       "drive": {"type": "differential", "track": 0.5, "wheel_radius": 0.05},
                                       "body": [box | {"tag": {"id": 1, "side": "all", "size": 0.25}}]})
            images.append(image_of(scenario)[50:70, 70:90])
        self.assertTrue((images[1].min(axis=2) > 100).any(), "the tag has white in it")
        np.testing.assert_array_equal(*images)

    def test_noise_is_as_stated_and_repeats_with_its_seed(self):
        wall = [FLOOR, {"box": [0.1, 9, 9], "at": [2.05, 0, 1], "colour": "#808080"}]
        for keys, sigma in (({"sigma": 5}, 5), ({"type": "depth_camera", "square_sigma": 0.01}, 0.04)):
            first, again, other = (image_of(scene(wall, **keys), seed).astype(float) for seed in (1, 1, 2))
            np.testing.assert_array_equal(first, again)
            self.assertAlmostEqual((first - other).std() / math.sqrt(2), sigma, delta=0.03 * sigma)

    def test_a_photo_stands_as_a_viewer_shows_it_and_the_colour_fills_what_is_transparent(self):
        def seen(name):
            board = {"box": [0.01, 1, 1], "at": [1, 0, 1], "colour": "blue", "picture": str(self.folder / name)}
            return image_of(scene([FLOOR, board], width=40, height=40, fov=0.9))[10::20, 10::20].astype(int)
        photo = Image.fromarray(np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [0, 0, 0]]])).resize((64, 32), 0)
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[274] = orientation
            photo.save(self.folder / "photo.jpg", exif=exif)
            with Image.open(self.folder / "photo.jpg") as stored:
                ImageOps.exif_transpose(stored).save(self.folder / "upright.png")
            np.testing.assert_allclose(seen("photo.jpg"), seen("upright.png"), atol=8, err_msg=str(orientation))
        Image.new("RGBA", (4, 4)).save(self.folder / "clear.png")
        red, _, blue = seen("clear.png")[0, 0]
        self.assertGreater(blue, red + 40)

    def test_a_presets_width_keeps_its_shape(self):
        scenario = scene([FLOOR], preset="pi-camera-v3-wide", width=32)
        self.assertEqual(image_of(scenario).shape, (18, 32, 3))

    def test_mistakes_are_named(self):
        for keys, objects, message in (({"width": 0}, [], "width"), ({"resolution": [64, 48]}, [], "`width`"),
                                       ({}, [FLOOR | {"tag": {"id": 1, "size": 16}}], "16cm"),
                                       ({"distortion": [-2]}, [], "folds the corners"),
                                       ({}, [FLOOR | {"tag": 587}], "586"),
                                       ({}, [FLOOR | {"picture": "none.png"}], "none.png")):
            self.assertRaisesRegex(simrob.InputError, message, image_of, scene(objects, ground=True, **keys))


ROOM = """\
world: {objects: [{box: [0.4, 0.4, 0.4], at: [1, 0.2, 0.2], colour: red, tag: {id: 1, side: all}}]}
robots:
  - model: camera_rover
    sensors:
      - {name: eye, width: 32, height: 24}
      - {name: depth, preset: kinect-v1, width: 8, height: 6, at: [0, 0, 0.3]}
duration: 1
"""
# Each steers by one colour and one depth.
CONTROLLERS = {
    "in.py": """import simrob
def step(robot):
    sensors = simrob.Get_Sensors(robot)
    colour, depth = int(sensors["eye"].image[5, 9, 1]), float(sensors["depth"].image[3, 2])
    simrob.Send_Command(robot, simrob.turn(colour / 1024, float(depth < 1)))
""",
    "in.cpp": """#include <simrob/controller.hpp>
struct In { simrob::Status step(simrob::Robot& robot) {
    const simrob::Sensors sensors = Get_Sensors(robot);
    Send_Command(robot, simrob::turn(sensors["eye"].image()(5, 9, 1) / 1024.0, sensors["depth"].depths()(3, 2) < 1));
    return simrob::Status::running;
} };
SIMROB_CONTROLLER(In, "")
""",
    "in.c": """#include <simrob/controller.h>
static int32_t step(SimrobContext* robot, void* state) {
    const SimrobReading* eye = simrob_reading(robot, "eye");
    Send_Command(robot, simrob_turn(eye->pixels[(5 * eye->sensor->width + 9) * 3 + 1] / 1024.0,
                                    simrob_reading(robot, "depth")->depths[3 * 8 + 2] < 1));
    return SIMROB_RUNNING;
}
const SimrobPlugin* simrob_plugin(void) {
    static const SimrobPlugin plugin = {.abi_version = SIMROB_ABI_VERSION, .size = sizeof plugin, .step = step};
    return &plugin;
}
"""}


class Delivery(ProgramTest):
    def test_every_language_and_the_recording_get_the_same_images(self):
        run = ("run", self.write("room.yaml", ROOM), "--controller")
        result = self.json(*run, self.write("in.py", CONTROLLERS["in.py"]), "--record", "run.db", "--trace", "run.csv")
        self.assertGreater(result["robots"][0]["distance"], 0.01)
        self.assertEqual(result["robots"][0]["readings"].get("eye", []), [])
        self.assertNotIn("eye[", self.read("run.csv"))
        for name in ("in.c", "in.cpp"):
            compile_plugin(self.folder / self.write(name, CONTROLLERS[name]), self.folder / "in.so")
            self.assertEqual(self.json(*run, "in.so")["hash"], result["hash"])
        self.assertEqual(self.json("replay", "run.db", "--controller", "in.so")["outcome"], "same")
        with closing(sqlite3.connect(self.folder / "run.db")) as database:
            stored = [zlib.decompress(row[0]) for row in database.execute(
                "SELECT image FROM readings WHERE tick = 0 AND length(image) > 0")]
        self.assertIn(image_of(self.folder / "room.yaml").tobytes(), stored)

    def test_restoring_gives_the_same_images_again(self):
        with simrob.Simulation(self.folder / self.write("room.yaml", ROOM), manual=True) as sim:
            simrob.Send_Command(sim.robot(), simrob.turn(0.2, 1))
            saved, images = sim.save(), []
            for _ in range(2):
                sim.restore(saved)
                images += [simrob.Get_Sensors(sim.robot())["eye"].image.tobytes() for _ in range(3) if not sim.step()]
        self.assertEqual((images[:3], len(set(images))), (images[3:], 3))
