"""Meshes, maps and URDFs from the command line."""
import csv
import json
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from program import BUILD, PROBE, SIMROB, ProgramTest

DATA = os.environ.get("SIMROB_OUTSIDE_DATA")
needs_data = unittest.skipUnless(DATA, "SIMROB_OUTSIDE_DATA is not set")

MAP = "image: {}\nresolution: 0.1\norigin: [-2, -1, 0.5]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
WHEEL = """<link name="{0}"><collision><geometry><sphere radius="0.05"/></geometry></collision></link>
<joint name="{0}" type="continuous"><parent link="base"/><child link="{0}"/>
  <origin xyz="0 {1} 0"/><axis xyz="0 1 0"/></joint>
"""
URDF = ('<?xml version="1.0"?>\n<robot name="robô">\n<link name="base"/>\n'
        + WHEEL.format("left", 0.125) + WHEEL.format("right", -0.125) + "</robot>\n")


def room():
    """Unknown all round a walled room of 5 x 3 m, which is off the middle."""
    greys = np.full((80, 120), 205, np.uint8)
    greys[9:41, 59:111] = 0
    greys[10:40, 60:110] = 254
    return greys


class Maps(ProgramTest):
    def counts(self, image):
        described = self.json("inspect", self.write("map.yaml", MAP.format(image)))
        return described["occupied"], described["free"], described["unknown"], described["occupied_mean"]

    def test_every_encoding_gives_the_same_cells(self):
        greys = room()
        self.write("text.pgm", "P2\n120 80\n255\n" + " ".join(map(str, greys.flat)))
        (self.folder / "deep.pgm").write_bytes(b"P5 120 80 65535\n" + (greys.astype(int) * 257).astype(">u2").tobytes())
        images = {"binary.pgm": "L", "grey.png": "L", "palette.png": "P", "rgba.png": "RGBA", "la.png": "LA",
                  "colour.ppm": "RGB", "windows.bmp": "RGB"}
        for name, mode in images.items():
            Image.fromarray(greys).convert(mode).save(self.folder / name)
        expected = self.counts("text.pgm")
        self.assertEqual(expected[:3], (164, 1500, 120 * 80 - 1664))
        centre = complex(-2, -1) + complex(8.5, 5.5) * np.exp(0.5j)
        np.testing.assert_allclose(expected[3], [centre.real, centre.imag])
        for name in ["deep.pgm", *images]:
            self.assertEqual(self.counts(name), expected, name)

    def test_a_cut_image_is_refused(self):
        for name in ["map.png", "map.pgm", "map.bmp", "map.jpg"]:
            path = self.folder / name
            Image.fromarray(room()).save(path)
            path.write_bytes(path.read_bytes()[:path.stat().st_size * 3 // 4])
            self.assertRegex(self.simrob("inspect", name, status=2).stderr, name + ".*cut short")

    def test_a_bare_map_gets_a_robot_in_its_free_space(self):
        Image.fromarray(room()).save(self.folder / "map.png")
        robot = self.json("run", self.write("map.yaml", MAP.format("map.png")), "--duration", "10")["robots"][0]
        on_map = (complex(robot["pose"]["x"], robot["pose"]["y"]) - complex(-2, -1)) * np.exp(-0.5j)
        self.assertTrue(6 < on_map.real < 11 and 4 < on_map.imag < 7, on_map)
        self.assertEqual(robot["contacts"], 0)
        self.assertGreater(robot["distance"], 2)

    def test_a_bare_bitmap_says_what_scale_it_was_given(self):
        Image.fromarray(room()).save(self.folder / "plan.png")
        self.assertIn("6 x 4 m", self.simrob("run", "plan.png", "--duration", "1").stderr)

    @needs_data
    def test_other_peoples_maps_have_their_known_cells(self):
        with open(Path(DATA) / "expected_maps.csv") as table:
            rows = list(csv.DictReader(table))
        self.assertGreater(len(rows), 10)
        for row in rows:
            found = self.json("inspect", f"{DATA}/{row['file']}")
            self.assertEqual([found["occupied"], found["free"], found["unknown"] + found.get("graded", 0)],
                             [int(row["occupied"]), int(row["free"]), int(row["other"])], row["file"])
            np.testing.assert_allclose(found["occupied_mean"],
                                       [float(row["occupied_mean_x"]), float(row["occupied_mean_y"])], atol=1e-4)
        self.assertEqual(self.json("inspect", f"{DATA}/maps/stage_cave/cave.png")["occupied"], 5270)
        spectrum = MAP.format(f"{DATA}/maps/ros_spectrum/spectrum.png").replace("0.196", "0.1")
        found = self.json("inspect", self.write("spectrum.yaml", spectrum))
        self.assertEqual([found["occupied"], found["free"], found["unknown"]], [90, 26, 140])

    @needs_data
    def test_the_laser_agrees_with_a_real_one(self):
        script = Path(__file__).parents[1] / "bench/laser_log.py"
        command = [sys.executable, script, f"{DATA}/sensors/laser/intel-corrected.log", "--program", SIMROB]
        errors = json.loads(subprocess.check_output(command))
        self.assertLess(errors["median_error"], 0.05)
        self.assertGreater(errors["within_10cm"], 0.8)


class Meshes(ProgramTest):
    def test_a_bare_mesh_gets_a_robot_that_drives_in_it(self):
        robot = self.json("run", str(BUILD / "share/simrob/worlds/meshes/office.3ds"), "--duration", "10")["robots"][0]
        self.assertEqual(robot["contacts"], 0)
        self.assertGreater(robot["distance"], 2)
        self.assertNotIn("inf", robot["readings"]["scan"])

    def test_an_implausible_size_gets_a_hint_until_a_scale_is_given(self):
        self.write("room.obj", "v 0 0 0\nv 8000 0 0\nv 0 6000 2700\nf 1 2 3\n")
        self.assertIn("scale: 0.001", self.simrob("inspect", "room.obj").stderr)
        self.assertIn("scale: 0.001", self.simrob("run", "room.obj", "--duration", "0").stderr)
        scaled = self.simrob("run", "room.obj", "--duration", "0", "--set", "world.objects.world.scale=0.001")
        self.assertNotIn("scale", scaled.stderr)

    def test_spaces_and_accents_in_paths_change_nothing(self):
        hashes = set()
        for name in ["plain", "Área de Trabalho/robô 1"]:
            shutil.copytree(BUILD / "share/simrob/worlds/meshes", self.folder / name / "mundo é")
            shutil.copy(PROBE, self.folder / name / "meu robô.so")
            self.write(f"{name}/robô.urdf", URDF)
            scenario = self.write(f"{name}/cena.yaml", "world: {objects: [{mesh: mundo é/office.3ds}]}\nduration: 1\n"
                                  "robots: [{model: robô.urdf, at: [2, 7], controller: meu robô.so}]")
            finished = self.simrob("run", scenario, "--json")
            self.assertNotIn("texture", finished.stderr)
            hashes.add(json.loads(finished.stdout)["hash"])
        self.assertEqual(len(hashes), 1)


class Robots(ProgramTest):
    def test_a_urdf_as_people_save_it_gives_the_same_robot(self):
        clean = self.json("inspect", self.write("clean.urdf", URDF))
        self.assertEqual(clean["drive"]["track"], 0.25)
        for name, text, encoding in [("bom.urdf", URDF, "utf-8-sig"), ("wide.urdf", URDF, "utf-16"),
                                     ("latin.urdf", URDF, "latin-1"),
                                     ("LOUD.URDF", URDF.replace("\n", "\r\n"), "utf-8"),
                                     ("tabs.urdf", URDF.replace("0 1 0", "0\t1\n0"), "utf-8")]:
            self.assertEqual(self.json("inspect", self.write(name, text, encoding)), clean, name)

    def test_a_bare_urdf_drives_ahead(self):
        self.assertAlmostEqual(self.json("run", self.write("r.urdf", URDF))["robots"][0]["pose"]["x"], 4, delta=0.05)

    def test_a_preset_can_be_inspected(self):
        self.assertEqual(self.json("inspect", "urg-04lx")["values"], 682)

    def test_the_trace_names_records_and_actuators(self):
        self.write("s.yaml", "duration: 1\nworld: {objects: [{sphere: 0.1, at: [0, 2, 0.3], landmark: 5}]}\n"
                   "robots: [{model: puck, servos: [{name: pan}], sensors: [{name: eye, type: landmark, most: 2}]}]")
        self.simrob("run", "s.yaml", "--controller", PROBE, "--param", "act=aim", "--trace", "t.csv")
        with open(self.folder / "t.csv") as table:
            rows = list(csv.DictReader(table))
        self.assertEqual([row["actuator.pan"] for row in rows[2:5]], ["", "0.5", ""])
        self.assertEqual([rows[0][key] for key in ("eye.id[0]", "eye.range[0]", "eye.id[1]", "eye.t")],
                         ["5", "2", "", "0"])
