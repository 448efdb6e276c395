"""URDF, xacro and SDF files on the command line: where their parts are found, and what is said of them."""
import os
import sys
import unittest
from pathlib import Path

from program import ProgramTest

OUTSIDE = Path(os.environ.get("SIMROB_OUTSIDE_DATA", "/nowhere"))
WHEELS = "".join(f"""<link name="{side}"><collision><geometry><sphere radius="0.07"/></geometry></collision></link>
<joint name="{side}" type="continuous"><parent link="base"/><child link="{side}"/><origin xyz="0 {sign}HALF 0"/>
<axis xyz="0 1 0"/></joint>""" for side, sign in (("l", ""), ("r", "-")))
BASE = '<link name="base"><collision><geometry>{}</geometry></collision></link>'
BOX = '<box size="0.4 0.25 0.08"/>'
XACRO = '<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">{}</robot>'
CRATE = """<sdf version="1.7"><model name="crate"><static>1</static><link name="l"><collision name="c">
<geometry><box><size>1 1 {}</size></box></geometry></collision></link></model></sdf>"""
WORLD = """<sdf version="1.7"><world name="w">
<include><uri>{}</uri></include><light name="lamp" type="spot"/></world></sdf>"""


class ModelFiles(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment["HOME"] = str(self.folder / "home")

    def height(self, world):
        return 2 * self.json("inspect", world)["objects"][0]["max"][2]

    def test_a_package_is_found_at_any_depth_by_the_name_in_its_manifest(self):
        self.write("ws/vendor/deep/parts-main/package.xml", "<package><name>parts</name></package>")
        self.write("ws/vendor/deep/parts-main/hull.obj", "v -0.5 -0.1 0\nv 0.5 -0.1 0\nv 0 0.1 0.1\nf 1 2 3\n")
        mesh = '<mesh filename="package://parts/hull.obj"/>'
        robot = self.write("mine/r.urdf", f"<robot>{BASE.format(mesh)}{WHEELS.replace('HALF', '0.2')}</robot>")
        self.assertIn("cannot find", self.simrob("inspect", robot, status=2).stderr)
        self.environment["ROS_PACKAGE_PATH"] = "ws"
        self.assertAlmostEqual(self.json("inspect", robot)["footprint"]["max"][0], 0.5)

    def test_an_online_model_is_sought_in_gazebos_cache(self):
        world = self.write("w.world", WORLD.format("https://fuel.example.org/1.0/Owner/models/Big Crate"))
        self.assertIn("Big Crate", self.simrob("run", world, status=2).stderr)
        self.assertIn("Big Crate", str(self.json("inspect", world)["not_simulated"]))
        self.simrob("run", world, "--set=world.objects.world.missing=skip", "--duration=0.1", "--headless")
        for version in (9, 10):
            folder = f"home/.gz/fuel/fuel.example.org/owner/models/big crate/{version}"
            self.write(f"{folder}/model.sdf", CRATE.format(version))
        self.assertEqual(self.height(world), 10)
        self.assertEqual(self.json("inspect", world)["not_simulated"], ["w.world:2: lights other than the sun"])
        self.assertFalse((self.folder / "home/.sdformat").exists())

    def test_a_world_reads_the_same_however_it_was_saved(self):
        for number, (encoding, end) in enumerate([("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("utf-8", "\r")]):
            for name, text in ((f"a b{number}.WORLD", WORLD.format(f"crate{number}.sdf")),
                               (f"CRATE{number}.SDF", CRATE.format(3))):
                declared = f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'
                (self.folder / name).write_bytes(declared.replace("\n", end).encode(encoding))
            self.assertEqual(self.height(f"a b{number}.WORLD"), 3)

    def test_a_batch_notices_an_edit_to_an_included_model_and_a_recording_needs_none(self):
        self.write("models/crate/model.sdf", CRATE.format(1))
        batch = ["batch", self.write("worlds/w.world", WORLD.format("model://crate")), "--duration=0.2", "--out=b.db"]
        self.simrob(*batch, "--seeds=1..2")
        recorded = self.json("run", *batch[1:3], "--headless", "--record=r.db")
        self.write("models/crate/model.sdf", CRATE.format(2))
        self.assertIn("model.sdf", self.simrob(*batch, "--seeds=1..3", status=2).stderr)
        self.assertEqual(self.json("replay", "r.db", "--headless")["hash"], recorded["hash"])

    def test_other_simulators_files_are_named(self):
        for name, text, format_ in [("a.wbt", "#VRML_SIM", "Webots"), ("a.xml", "<mujoco/>", "MJCF"),
                                    ("a.world", "resolution 0.02", "Stage")]:
            for command in ("inspect", "run"):
                self.assertIn(format_, self.simrob(command, self.write(name, text), status=2).stderr)

    def test_without_xacro_it_says_how_to_get_it(self):
        self.environment["PATH"] = str(self.folder)
        robot = self.write("r.xacro", XACRO.format("\n<xacro:wheel/>"))
        self.assertRegex(self.simrob("inspect", robot, status=2).stderr, "r.xacro:2.*pip install xacro")


@unittest.skipUnless((OUTSIDE / "tools/xacro").is_dir(), "SIMROB_OUTSIDE_DATA has no xacro")
class Xacro(ProgramTest):
    def setUp(self):
        super().setUp()
        program = (f"#!{sys.executable} -B\nimport sys\nsys.path.append({str(OUTSIDE / 'tools')!r})\n"
                   "import xacro\nxacro.main()")
        (self.folder / self.write("bin/xacro", program)).chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/bin:{self.environment['PATH']}"
        self.robot = self.write("my ws/mine/urdf/r.urdf.xacro", XACRO.format(
            '<xacro:arg name="Half" default="0.2"/><xacro:include filename="$(find parts)/base.xacro"/>'
            + WHEELS.replace("HALF", "$(arg Half)")))

    def test_arguments_and_packages_reach_it_and_its_includes_are_watched(self):
        self.assertIn("cannot find the package 'parts'", self.simrob("inspect", self.robot, status=2).stderr)
        base = self.write("my ws/parts/base.xacro", XACRO.format(BASE.format(BOX)))
        self.assertEqual(self.json("inspect", self.robot)["drive"]["track"], 0.4)
        wide = self.write("wide.yaml", f"urdf: {{file: {self.robot}, args: {{Half: 0.3}}}}")
        self.assertEqual(self.json("inspect", wide)["drive"]["track"], 0.6)

        batch = ["batch", self.robot, "--duration=0.2", "--out=b.db"]
        self.simrob(*batch, "--seeds=1..2")
        self.write(base, XACRO.format(BASE.format(BOX.replace("0.4", "0.5"))))
        self.assertIn("base.xacro", self.simrob(*batch, "--seeds=1..3", status=2).stderr)

    def test_a_cycle_is_refused(self):
        self.write("my ws/parts/base.xacro", XACRO.format('<xacro:include filename="base.xacro"/>'))
        self.assertIn("xacro failed", self.simrob("inspect", self.robot, status=2).stderr)

    def test_the_linorobots_open(self):
        folder = OUTSIDE / "robots/linorobot2_description/urdf/robots"
        for name, expected in (("2wd", ("differential", 0.045, 0.26)), ("4wd", ("skid", 0.07162, 0.271)),
                               ("mecanum", ("mecanum", 0.07162, 0.271))):
            drive = self.json("inspect", folder / f"{name}.urdf.xacro")["drive"]
            self.assertEqual((drive["type"], round(drive["wheel_radius"], 5), round(drive["track"], 5)), expected)
