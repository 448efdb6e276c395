"""The installed library, as others' programs and libraries of kinds use it."""
import csv
import math
import re
import shutil
import sys
import unittest

import jsonschema
import yaml
from user import BUILD, UserTest


class Library(UserTest):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        self.simrob = self.prefix / "bin/simrob"

    def test_the_headers_are_whole_and_show_no_engine(self):
        root = self.prefix / "include/simrob-simulator"
        for header in root.rglob("*.hpp"):
            for name in re.findall(r'#include [<"](.*)[>"]', header.read_text()):
                self.assertNotRegex(name, "(?i)^(ode/|embree|ogre|detour|recast)", header)
                self.assertTrue(not name.startswith("core/") or (root / name).exists(), f"{header}: {name}")

    def test_a_run_without_a_window_loads_no_graphics(self):
        self.assertNotRegex(self.call("ldd", self.simrob).stdout, "Ogre|SDL|libX11")

    @unittest.skipUnless((BUILD / "python").exists(), "needs the Python package")
    def test_the_python_package_works(self):
        self.environment["PYTHONPATH"] = str(self.prefix / "lib/python3/dist-packages")
        code = "import simrob; print(simrob.Simulation('parking').run()['hash'])"
        self.assertEqual(self.call(sys.executable, "-B", "-c", code).stdout.strip(),
                         self.json(self.simrob, "run", "parking")["hash"])

    def test_a_users_kinds_work_everywhere(self):
        shutil.copytree(self.prefix / "share/simrob/examples/kinds", self.folder, dirs_exist_ok=True)
        self.call("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCMAKE_UNITY_BUILD=ON",
                  "-DCMAKE_BUILD_TYPE=Plain")
        self.call("cmake", "--build", "build")

        # A circle of 1 m radius at 0.5 m/s, two half distances from the source.
        for engine in ("kinematic", "ode"):
            result = self.json(self.simrob, "run", "scenario.yaml", f"--set=physics.engine={engine}", "--trace=t.csv",
                               "--record=r.db")
            self.assertEqual(result["outcome"], "success")
            self.assertAlmostEqual(result["sim_time"], 4 * math.pi, delta=0.3)
            self.assertAlmostEqual(result["robots"][0]["readings"]["nose"][0], 0.25, delta=0.02)
        with open(self.folder / "t.csv") as trace:
            row = next(row for row in csv.DictReader(trace) if row["t"] == "2")
        self.assertAlmostEqual(float(row["nose"]), 0.25 * (1 - math.exp(-1)), delta=0.01)
        self.assertEqual(self.json(self.simrob, "batch", "scenario.yaml", "--seeds=1..4")["successes"], 4)
        self.assertIn("tricycle", self.call(self.simrob, "inspect", "scenario.yaml").stdout)

        (self.folder / "nose.yaml").write_text(
            "extends: pioneer\nkinds: build/example_kinds.so\nsensors: [{name: nose, type: gas, source: [0, 1]}]")
        self.assertIn("nose", self.call(self.simrob, "inspect", "nose.yaml").stdout)

        schema = jsonschema.Draft7Validator(self.json(self.simrob, "schema", "scenario",
                                                      "--kinds=build/example_kinds.so"))
        text = (self.folder / "scenario.yaml").read_text()
        self.assertTrue(schema.is_valid(yaml.safe_load(text)))
        for key in ("half_distance", "wheelbase", "by"):  # of the sensor, the drive and the task
            self.assertFalse(schema.is_valid(yaml.safe_load(text.replace(f"{key}:", f"{key}s:"))), key)

        def refusal(*options):
            return self.call(self.simrob, "run", "scenario.yaml", *options, status=2).stderr
        self.assertIn("did you mean half_distance", refusal("--set=robots.0.sensors.nose.half_distanse=1"))
        self.assertIn("unknown drive 'tricycle'", refusal("--set=kinds=null"))
        self.assertIn("not a library of kinds", refusal(f"--set=kinds={self.prefix}/lib/simrob/plugins/avoid.so"))
        library = self.folder / "build/example_kinds.so"
        shutil.copy(library, self.folder / "twin.so")
        with open(self.folder / "twin.so", "ab") as twin:
            twin.write(b"other")
        self.assertIn("two kinds have this name", refusal("--set=kinds=[twin.so, build/example_kinds.so]"))
        library.write_bytes(re.sub(rb"(for the headers )\w{4}", rb"\1zzzz", library.read_bytes()))
        self.assertIn("build it again", refusal())

        library.unlink()
        self.assertEqual(self.json(self.simrob, "replay", "r.db")["hash"], result["hash"])
