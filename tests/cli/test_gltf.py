"""Recordings as animated glTF. Under `./dev test-gltf`, the Khronos validator also checks every file that is made."""
import csv
import io
import json
import os
import random
import sqlite3
import subprocess
import unittest
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
from glb import Glb
from PIL import Image
from program import ProgramTest

VALIDATOR = os.environ.get("SIMROB_GLTF_VALIDATOR")  # the node_modules folder that has it

JUNCTION = """duration: 6
world:
  objects: [{name: light, traffic_light: {green: 2, amber: 1, red: 2}, at: [6, -1], yaw: 180deg}]
smart_objects:
  - name: sign
    at: [1, 2, 3]
    states: [{name: lit, light: blue, next: {after: 2, to: dark}}, {name: dark, next: {after: 2, to: lit}}]
robots: [{model: puck}]
"""
FIRE = """duration: 12
places: [{name: room, at: [0, 0], size: [12, 8]}, {name: door, at: [5, 0], size: [2, 2]}]
people: [{name: near, at: [2, 0]}, {name: far, at: [-4, 3]}]
evacuation: {exits: door, alarm: 0, reaction: 0, hazards: [{name: fire, at: [-4, -3], starts: 2, speed: 0.3}]}
"""
ROAD = """duration: 20
traffic:
  lanes: [{name: east, points: [[0, 0], [60, 0]], speed: 12}]
  vehicles: [{name: car, at: [30, 0]}]
"""
CROWD = """duration: 2
places: [{name: square, at: [0, 0], size: [60, 60]}, {name: gate, at: [0, 40], size: [60, 20]}]
people: [{name: walker, repeat: COUNT, at: square, route: [gate]}]
"""
TWO_EVENTS = """duration: 6
robots:
  - {name: left, model: pioneer, at: [0, 0], controller: avoid}
  - {name: right, model: pioneer, at: [0, -4], controller: avoid}
camera:
  - {when: {time: 0}, watch: left}
  - {when: {time: 3}, watch: right, priority: 1}
"""
QUAD = """mtllib quad.mtl
v 0 0 0\nv 0 1 0\nv 0 1 1\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
usemtl poster
f 1/1 2/2 3/3 4/4
"""


def rotation_from(yaw, pitch, roll):
    (cy, cp, cr), (sy, sp, sr) = np.cos([yaw, pitch, roll]), np.sin([yaw, pitch, roll])
    return (np.array([[cy, -sy, 0], [sy, cy, 0], [0, 0, 1]]) @ np.array([[cp, 0, sp], [0, 1, 0], [-sp, 0, cp]])
            @ np.array([[1, 0, 0], [0, cr, -sr], [0, sr, cr]]))


def rotation_of(matrix):
    """That of a node, without its scale, from SimRob's axes to SimRob's."""
    x, up, right = (matrix[:3, :3] / np.linalg.norm(matrix[:3, :3], axis=0)).T
    return np.array([x, -right, up]).T


def generated_world(seed):
    draw = random.Random(seed)

    def thing(number):
        shape = draw.choice([{"box": [draw.uniform(0.1, 0.6) for _ in range(3)]}, {"sphere": draw.uniform(0.1, 0.3)},
                             {"cylinder": {"radius": draw.uniform(0.1, 0.3), "height": draw.uniform(0.1, 0.6)}}])
        return shape | {"name": f"thing{number}", "mass": 1, "at": [number - 2, 2.5, draw.uniform(0.6, 2)]} | {
            angle: draw.uniform(-1.5, 1.5) for angle in ("yaw", "pitch", "roll")}

    return {"duration": 5, "control_rate": draw.choice([5, 10, 50]),
            "world": {"objects": [thing(number) for number in range(5)] + [{"box": [0.2, 4, 1], "at": [2, 0, 0.5]}]},
            "robots": [{"model": draw.choice(["pioneer", "puck", "mecanum", "jackal"]), "controller": "avoid",
                        "yaw": draw.uniform(-1, 1)}]}


class Gltf(ProgramTest):
    def record(self, scenario, *options):
        if not isinstance(scenario, str) or "\n" in scenario:
            scenario = self.write("world.yaml", scenario if isinstance(scenario, str) else json.dumps(scenario))
        finished = self.start("run", scenario, "--headless", "--record", "run.db", *options)
        self.assertIn(finished.wait(), (0, 1), self.read("err"))

    def export(self, *options):
        self.summary = self.json("export", "run.db", "--out", "run.glb", *options)
        if VALIDATOR:
            issues = self.issues_with("run.glb")
            self.assertEqual([issue for issue in issues["messages"] if issue["severity"] <= 1][:5], [])
            self.assertEqual((issues["numErrors"], issues["numWarnings"]), (0, 0))
        return Glb(self.folder / "run.glb")

    def issues_with(self, name):
        return json.loads(subprocess.check_output(["node", Path(__file__).with_name("validate_gltf.js"), name],
                                                  cwd=self.folder, env=os.environ | {"NODE_PATH": VALIDATOR}))

    def refusal(self, *arguments):
        return self.simrob("export", *arguments, status=2).stderr

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.folder / "run.db")) as database, database:
            return database.execute(sql, values).fetchall()

    def rows(self):
        return list(csv.DictReader(self.simrob("export", "run.db", "--include", "objects,people").stdout.splitlines()))

    def assert_near(self, actual, expected, tolerance, note=""):
        np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance, err_msg=note)

    def assert_poses_match(self, glb, rows, start=0):
        self.assertTrue(rows)
        nodes = {name: glb.node(name) for name in {row["robot"] for row in rows}}
        for row in rows:
            matrix = glb.matrix(nodes[row["robot"]], float(row["t"]) - start)
            x, y, z, *angles = (float(row[key]) for key in ("x", "y", "z", "yaw", "pitch", "roll"))
            tolerance = 2.1e-3 if row["kind"] == "person" else 2.5e-4
            note = f"{row['robot']} at {row['t']}"
            self.assert_near(matrix[:3, 3], [x, y, z], tolerance, note)
            self.assert_near(rotation_of(matrix), rotation_from(*angles), 5 * tolerance, note)

    def test_generated_worlds_move_as_in_their_csv(self):
        for seed in range(4):
            with self.subTest(seed=seed):
                self.record(generated_world(seed))
                glb = self.export()
                self.assert_poses_match(glb, self.rows())
                self.assertAlmostEqual(glb.duration(), 5, 5)

    def test_a_street_with_people_and_its_summary(self):
        self.record("crossing", "--duration", "8")
        glb = self.export()
        self.assert_poses_match(glb, self.rows()[::7])
        cameras = [f"camera/{name}" for name in ("intelligent", "follow", "top", "on_board", "overview")]
        self.assertEqual([node["name"] for node in glb.nodes if "camera" in node], cameras)
        self.assertEqual(self.summary, {
            "file": "run.glb", "bytes": (self.folder / "run.glb").stat().st_size, "start": 0, "duration": 8,
            "nodes": len(glb.nodes), "keyframes": sum(len(times) for times, _, _ in glb.channels.values()),
            "cameras": cameras})
        first = (self.folder / "run.glb").read_bytes()
        self.export()
        self.assertEqual((self.folder / "run.glb").read_bytes(), first)

    def test_every_link_is_where_the_recording_has_it(self):
        for scenario in ("parking", "hexa_l3j"):
            self.record(scenario, "--duration", "2")
            glb = self.export()
            robot = json.loads(self.query("SELECT description FROM run")[0][0])["robots"][0]
            nodes = [glb.node(robot["name"])] + [glb.node(f"{robot['name']}/{link['name']}")
                                                 for link in robot["links"][1:]]
            for time, links in self.query("SELECT ticks.time, links FROM states JOIN ticks USING (tick)")[::3]:
                for node, pose in zip(nodes, np.frombuffer(links).reshape(-1, 4, 3), strict=True):
                    self.assert_near(glb.position(node, time), pose[0], 2e-3)
                    self.assert_near(rotation_of(glb.matrix(node, time)), pose[1:].T, 2e-3)

    def test_shapes_lines_and_materials(self):
        self.record({"duration": 1, "robots": [{"model": "puck"}], "world": {
            "objects": [{"name": "wall", "box": [1, 2, 3], "at": [4, 5, 1.5], "yaw": "90deg", "colour": [1, 0.5, 0]},
                        {"name": "pane", "cylinder": {"radius": 0.5, "height": 2}, "at": [-3, 0, 1], "glass": True}],
            "lines": [{"points": [[1, 1], [2, 1], [2, 3]], "width": 0.2}]}})
        glb = self.export()
        self.assert_near(glb.box(glb.node("wall"), 0), [[3, 4.5, 0], [5, 5.5, 3]], 2.1e-4)
        self.assert_near(glb.box(glb.node("pane"), 0), [[-3.5, -0.5, 0], [-2.5, 0.5, 2]], 2.1e-4)
        self.assert_near(glb.box(glb.node("line 0"), 0), [[0.9, 0.9, 0.003], [2.1, 3.1, 0.003]], 1e-3)
        (wall,), (pane,) = (glb.materials(glb.node(name)) for name in ("wall", "pane"))
        self.assert_near(wall["pbrMetallicRoughness"]["baseColorFactor"], [1, 0.214, 0, 1], 1e-3)
        self.assertEqual((wall.get("alphaMode"), pane["alphaMode"]), (None, "BLEND"))
        ground = glb.box(glb.node("ground"), 0)
        self.assertTrue((ground[0, :2] < -50).all() and (ground[1, :2] > 50).all() and -1e-3 < ground[1, 2] < 0)
        self.assertLess(-glb.matrix(glb.node("sun"), 0)[2, 2], -0.5, "the sun shines down")

    def test_a_texture_is_embedded_upright_whatever_its_format(self):
        picture = Image.new("RGB", (16, 16), "blue")
        picture.paste("red", (0, 0, 16, 8))
        self.write("quad.obj", QUAD)
        for name, stored in (("a.bmp", "PNG"), ("a.png", "PNG"), ("a.jpg", "JPEG")):
            picture.save(self.folder / name)
            self.write("quad.mtl", f"newmtl poster\nKd 1 1 1\nmap_Kd {name}\n")
            self.record("duration: 1\nworld: {objects: [{name: quad, mesh: quad.obj, up: z, at: [2, 0]}]}\n"
                        "robots: [{model: puck}]\n")
            (self.folder / name).unlink()
            glb = self.export()
            quad = glb.node("quad")
            texture = glb.json["textures"][glb.materials(quad)[0]["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
            image = Image.open(io.BytesIO(glb.view(glb.json["images"][texture["source"]]["bufferView"])))
            self.assertEqual(image.format, stored)
            uvs = glb.accessor(glb.primitives(quad)[0]["attributes"]["TEXCOORD_0"])
            for (_, _, z), (u, v) in zip(glb.vertices(quad, 0), uvs, strict=True):
                self.assert_near(image.getpixel((int(15 * u), int(15 * v)))[:3], [255 * z, 0, 255 * (1 - z)], 12)

    def test_a_robots_camera_sees_a_ball_where_its_own_images_have_it(self):
        self.record({"duration": 2, "world": {"objects": [{"sphere": 0.1, "at": [3, 0.8, 0.9], "colour": [1, 0, 1]}]},
                     "robots": [{"name": "rob", "model": "pioneer", "controller": "avoid", "sensors": [
                         {"name": "eye", "type": "camera", "at": [0.2, 0.1, 0.5], "yaw": 0.1, "pitch": 0.1, "roll": 0.2,
                          "width": 200, "height": 100, "focal_length": [120, 90], "rate": 2}]}]})
        glb = self.export()
        camera = glb.node("camera/rob/eye")
        self.assertEqual(glb.nodes[camera]["extras"], {"width": 200, "height": 100})
        images = self.query("SELECT time, image FROM readings WHERE length(image) > 0")
        self.assertGreater(len(images), 3)
        for time, image in images:
            red, green, blue = np.frombuffer(zlib.decompress(image), np.uint8).reshape(100, 200, 3).T.astype(int)
            seen = np.argwhere(np.minimum(red, blue) > green + 40).mean(0) + 0.5
            self.assert_near(glb.project(camera, time, [3, 0.8, 0.9]) * [200, 100], seen, 0.7)

    def test_the_windows_cameras_follow_the_chosen_robot(self):
        self.record(TWO_EVENTS)
        for options, name in (((), "left"), (("--follow", "right"), "right")):
            glb = self.export(*options)
            for time in (0, 2.55, 6):
                robot = glb.position(glb.node(name), time)
                for camera in ("follow", "top"):
                    self.assert_near(glb.project(glb.node(f"camera/{camera}"), time, robot), 0.5, 0.06)
                self.assertLess(glb.project(glb.node("camera/top"), time, robot + [0, 1, 0])[1], 0.48, "y is up")
                self.assert_near(glb.position(glb.node("camera/on_board"), time), robot, 0.6)
                self.assert_near(glb.project(glb.node("camera/overview"), time, robot), 0.5, 0.48)
        self.assertRegex(self.refusal("run.db", "--out", "run.glb", "--follow", "rihgt"), "did you mean right")

    def test_the_overview_is_of_the_action_and_not_of_a_whole_town(self):
        self.record({"duration": 1, "robots": [{"model": "pioneer"}],
                     "world": {"objects": [{"box": [9, 9, 9], "at": [far, far, 4.5]} for far in (-200, 300)]}})
        glb = self.export()
        self.assertLess(np.linalg.norm(glb.position(glb.node("camera/overview"), 0)), 15)

    def test_the_intelligent_camera_cuts_and_does_not_pan(self):
        self.record(TWO_EVENTS)
        glb = self.export()
        camera = glb.node("camera/intelligent")
        watched = []
        for time in np.arange(0, 6, 1 / 60):
            watched.append(min(("left", "right"), key=lambda name: np.linalg.norm(
                glb.position(glb.node(name), time) - glb.position(camera, time))))
            self.assert_near(glb.project(camera, time, glb.position(glb.node(watched[-1]), time)), 0.5, 0.25)
        self.assertEqual(watched, ["left"] * 180 + ["right"] * 180)

    def test_a_car_that_starts_its_lane_again_does_not_fly_back(self):
        self.record(ROAD)
        glb = self.export()
        self.assert_poses_match(glb, self.rows())
        steps = np.diff([glb.position(glb.node("car"), time)[0] for time in np.arange(0, 20, 1 / 60)])
        back = steps[steps < -1e-3]
        self.assertTrue(len(back) > 1 and (back < -40).all(), back)
        self.assertGreater(np.median(steps), 0.1, "between the jumps it moves in every frame")

    def test_lamps_and_lights_switch(self):
        self.record(JUNCTION)
        glb = self.export()
        lamps = {colour: glb.node(f"light/{colour}") for colour in ("red", "amber", "green")}
        for time, lit in ((0, "green"), (1.95, "green"), (2, "amber"), (3, "red"), (5.5, "green")):
            self.assertEqual([colour for colour, lamp in lamps.items() if glb.is_shown(lamp, time)], [lit])
        self.assert_near(glb.position(lamps["amber"], 2), [6 - 0.04 * 2.4, -1, 0.86 * 2.4], 1e-3)
        self.assertEqual(np.argmax(glb.materials(lamps["green"])[0]["emissiveFactor"]), 1)
        self.assertEqual([glb.is_shown(glb.node("sign/lit"), time) for time in (1, 3, 5)], [True, False, True])
        self.assert_near(glb.position(glb.node("sign/lit"), 1), [1, 2, 3], 1e-6)

    def test_people_walk_and_leave_while_a_fire_spreads(self):
        self.record(FIRE)
        glb = self.export()
        rows = self.rows()
        self.assertEqual({row["state"] == "gone" for row in rows}, {False, True})
        for row in rows:
            self.assertEqual(glb.is_shown(glb.node(row["robot"]), float(row["t"])), row["state"] != "gone")
        parts = glb.family(glb.node("far"))[1:]
        self.assertGreaterEqual(sum((part, "rotation") in glb.channels for part in parts), 4)
        for time in (1, 5, 11):
            (cells,), = self.query("SELECT ifnull(max(kept + length(cells) / 12), 0) FROM hazard "
                                   "JOIN ticks USING (tick) WHERE time < ? + 0.01", time)
            self.assertEqual(len(glb.vertices(glb.node("hazard"), time)), 4 * cells)
        self.assert_near(glb.box(glb.node("hazard"), 3).mean(0), [-4, -3, 0], 0.5)

    def test_a_large_crowd_shares_rigid_figures(self):
        self.record(CROWD.replace("COUNT", "400"))
        glb = self.export()
        self.assertLess(len(glb.nodes), 2 * 400 + 10)
        self.assertLess(len(glb.json["meshes"]), 200)
        rows = self.rows()[::41]
        self.assert_poses_match(glb, rows)
        low, high = glb.box(glb.node(rows[-1]["robot"]), 1)
        self.assertTrue(abs(low[2]) < 0.1 and 1.4 < high[2] < 2.1, (low, high))

    def test_edits_move_resize_add_and_remove_objects(self):
        self.record({"duration": 4, "robots": [{"model": "puck"}], "world": {"objects": [
            {"name": name, "box": [1, 1, 1], "at": [3, 2 * i, 0.5]}
            for i, name in enumerate(("gone", "moved", "grown"))]}})
        before = self.query("SELECT json_extract(description, '$.world.objects') FROM run")[0][0]
        gone, moved, grown = json.loads(before)
        moved["figure"]["pose"]["position"][0] = 3.5
        grown["figure"]["shape"]["half_size"][0] = 2
        for tick, objects in ((10, json.dumps([moved, grown, gone | {"name": "new"}])), (30, before)):
            self.query("INSERT INTO revisions VALUES (?, ?, 'an edit', ?)", tick, tick / 10, objects)
        glb = self.export()
        for time, edited in ((0, False), (0.98, False), (1, True), (2.98, True), (3, False)):
            self.assertEqual([glb.is_shown(glb.node(name), time) for name in ("gone", "new")], [not edited, edited])
            self.assertAlmostEqual(glb.position(glb.node("moved"), time)[0], 3.5 if edited else 3, 5)
            shown, = (node for node in glb.named("grown") if glb.is_shown(node, time))
            self.assertAlmostEqual(np.ptp(glb.vertices(shown, time)[:, 0]), 4 if edited else 1, 2)

    def test_rest_and_steady_motion_need_no_keyframes_between_their_ends(self):
        self.record("duration: 20\nrobots: [{model: puck}]\nphysics: {engine: kinematic}\nworld:\n  objects:\n"
                    "  - {name: slider, box: [1, 1, 1], path: {points: [[5, 0, 0.5], [5, 50, 0.5]], speed: 1}}\n")
        glb = self.export()
        keys = {(glb.nodes[node]["name"], path): list(times) for (node, path), (times, _, _) in glb.channels.items()}
        self.assertEqual(keys, {("slider", "translation"): [0, 20], ("camera/overview", "translation"): [0, 20]})

    def test_a_part_of_the_run_starts_at_zero(self):
        self.record(generated_world(1), "--set", "control_rate=10")
        glb = self.export("--start", "1.5", "--end", "3000ms")
        self.assert_near([self.summary["start"], self.summary["duration"], glb.duration()], 1.5, 1e-6)
        self.assert_poses_match(glb, [row for row in self.rows() if 1.5 <= float(row["t"]) <= 3], 1.5)
        self.export("--start", "1.51", "--end", "1.52")
        self.assertEqual(self.summary["duration"], 0)
        self.assertRegex(self.refusal("run.db", "--out", "run.glb", "--start", "9"), "--start.*ends at 5 s")
        self.assertIn("after --start", self.refusal("run.db", "--out", "run.glb", "--start", "2", "--end", "1"))

    def test_a_file_that_is_too_large_is_refused_and_the_old_one_stays(self):
        self.record(CROWD.replace("COUNT", "200"), "--duration", "60")
        self.export("--end", "1", "--max-size", "10MB")
        old = (self.folder / "run.glb").read_bytes()
        files = set(self.folder.iterdir())
        self.assertRegex(self.refusal("run.db", "--out", "run.glb", "--max-size", "10MB"),
                         r"limit of 10 MB by [\d.]+ s.*--start and --end")
        self.assertEqual(((self.folder / "run.glb").read_bytes(), set(self.folder.iterdir())), (old, files))
        self.assertIn("at most 4GB", self.refusal("run.db", "--out", "run.glb", "--max-size", "5GB"))

    def test_mistakes_name_their_remedy(self):
        self.record(JUNCTION)
        self.assertIn("end the name with .glb", self.refusal("run.db", "--out", "run.gltf"))
        self.assertRegex(self.refusal("run.db", "--out", "run.glb", "--include", "people"), "--include.*leave this out")
        self.assertIn("add --out FILE.glb", self.refusal("run.db", "--start", "1"))
        self.assertIn("not a recording", self.refusal("world.yaml", "--out", "run.glb"))
        self.simrob("batch", "world.yaml", "--seeds", "1", "--out", "batch.db")
        self.assertIn("simrob run --record", self.refusal("batch.db", "--out", "run.glb"))
        self.write("model.glb", "glTF, and somebody's own model")
        self.assertIn("choose a new name", self.refusal("run.db", "--out", "model.glb"))
        self.query("DELETE FROM ticks")
        self.assertIn("before its first tick", self.refusal("run.db", "--out", "run.glb"))
        self.assertFalse((self.folder / "run.glb").exists())

    @unittest.skipUnless(VALIDATOR, "needs the Khronos validator; run ./dev test-gltf")
    def test_the_validator_accepts_bundled_worlds_and_refuses_a_broken_file(self):
        for scenario in ("airport", "car_park", "hall", "line", "office", "village"):
            with self.subTest(scenario):
                self.record(scenario, "--duration", "2")
                self.export()
        data = (self.folder / "run.glb").read_bytes()
        (self.folder / "run.glb").write_bytes(data.replace(b'"VEC3"', b'"VEC4"'))
        self.assertGreater(self.issues_with("run.glb")["numErrors"], 0)
