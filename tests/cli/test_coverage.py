"""simrob coverage: its JSON, its report, its drawing and its errors. tests/tools checks the geometry."""
import math
import re
from xml.etree import ElementTree

from program import ProgramTest

SVG = "{http://www.w3.org/2000/svg}"
ROBOT = """
drive: {type: differential, track: 0.3, wheel_radius: 0.05}
body: {box: [0.4, 0.4, 0.1], at: [0, 0, 0.1]}
sensors:
  - {name: nose, type: sonar, at: [0.2, 0, 0.4], range: [0.02, 3], cone: 30deg}
"""
SECTOR = math.radians(30) / 2 * 3 ** 2


def texts_of(drawing):
    return [text.text for text in ElementTree.fromstring(drawing).iter(SVG + "text")]


class Coverage(ProgramTest):
    def setUp(self):
        super().setUp()
        self.robot = self.write("lone.yaml", ROBOT)

    def assert_close(self, area, expected):
        self.assertAlmostEqual(area, expected, delta=0.02 * expected)

    def test_a_lone_sonar_covers_its_sector(self):
        result = self.json("coverage", self.robot)
        self.assert_close(result["seen_area"], SECTOR)
        self.assert_close(result["blind_area"], 4 * 0.4 * 3 + math.pi * 3 ** 2 - SECTOR)
        [sensor] = result["sensors"]
        self.assertEqual((sensor["name"], sensor["area"], sensor["empty_reading"]),
                         ("nose", result["seen_area"], "inf"))
        [[start, end]] = result["blind_bearings"]
        self.assertEqual((round(math.degrees(start)), round(math.degrees(end))), (14, 346))

    def test_options_change_the_robot_the_target_and_the_zone(self):
        narrow = self.json("coverage", self.robot, "--set", "sensors.nose.cone=15deg")
        self.assert_close(narrow["seen_area"], SECTOR / 2)
        result = self.json("coverage", self.robot, "--target", "kerb", "--height", "10cm", "--width", "1", "--within",
                           "2m", "--cell", "5cm")
        self.assertEqual((result["target"], result["cell"]), ({"name": "kerb", "width": 1, "height": 0.1}, 0.05))
        [[start, end]] = result["sensors"][0]["along_axis"]
        self.assertAlmostEqual(start, 0.3 / math.tan(math.radians(15)), places=2)
        self.assertAlmostEqual(end, 2, places=2)

    def test_it_warns_of_a_sonar_that_hears_the_floor(self):
        wide = ("coverage", self.robot, "--set", "sensors.nose.cone=60deg")
        self.assertRegex(self.simrob(*wide).stderr, "'nose'.* floor .* at 0.8 m")
        self.assert_close(self.json(*wide, "--no-floor")["seen_area"], 2 * SECTOR)

    def test_it_names_the_sonars_that_hear_each_other(self):
        kerb = ("coverage", "minibaja", "--target", "kerb")
        self.assertEqual([pair["sensors"] for pair in self.json(*kerb)["cross_talk"]], [["right_front", "right_rear"]])
        report = self.simrob(*kerb).stdout
        self.assertIn("Cross-talk pairs: right_front and right_rear\n", report)
        self.assertRegex(report, "right_high .* nowhere")

    def test_it_compares_with_a_changed_copy_or_another_robot(self):
        narrow = ("--set", "sensors.nose.cone=15deg")
        turned = self.json("coverage", self.robot, *narrow, "--change", "sensors.nose.yaw=45deg")
        self.assert_close(turned["change"]["gained_area"], SECTOR / 2)
        self.assert_close(turned["change"]["lost_area"], SECTOR / 2)
        other = self.json("coverage", self.robot, self.robot, *narrow)
        self.assert_close(other["other"]["seen_area"], SECTOR)
        self.assert_close(-other["change"]["blind_area"], SECTOR / 2)
        self.assertEqual(other["change"]["lost_area"], 0)

    def test_the_drawing_shows_the_sector_to_scale(self):
        self.simrob("coverage", self.robot, "--set", "sensors.nose.yaw=45deg", "--out", "lone.svg")
        page = ElementTree.fromstring(self.read("lone.svg"))
        above = page.find(SVG + "g")
        ticks = {text.text: float(text.get("x")) for text in above.iter(SVG + "text")
                 if text.get("text-anchor") == "middle" and text.get("fill")}
        [seen] = [path for path in above.iter(SVG + "path") if path.get("fill") == "#b3d7f0"]
        numbers = [float(number) for number in re.findall(r"[\d.]+", seen.get("d"))]
        corners = [complex(x, y) / (ticks["1"] - ticks["0"]) for x, y in zip(numbers[::2], numbers[1::2])]
        area = sum((a.conjugate() * b).imag for a, b in zip(corners, corners[1:] + corners[:1])) / 2
        self.assert_close(abs(area), SECTOR)
        self.assertLess(max(corners, key=lambda corner: corner.real).imag,
                        min(corners, key=lambda corner: corner.real).imag, "left is up the page")
        self.assertIn("seen 0.02 to 3.00 m", texts_of(self.read("lone.svg")))

    def test_every_bundled_robot_is_drawn_with_all_its_sensors(self):
        for robot in self.json("list")["robots"]:
            with self.subTest(robot["name"]):
                sensors = self.json("coverage", robot["name"], "--out", "robot.svg")["sensors"]
                self.assertEqual(not sensors, robot["name"].startswith(("tetra_", "hexa_")), "only walkers are blind")
                rows = {f"{number} {sensor['name']}" for number, sensor in enumerate(sensors, 1)}
                self.assertLessEqual(rows, set(texts_of(self.read("robot.svg"))))

    def test_a_robot_without_range_sensors_is_blind(self):
        blind = self.simrob("coverage", self.robot, "--set", "sensors=[]", "--out", "-")
        self.assertIn("no sonar, infrared or laser", blind.stderr)
        self.assertLessEqual({"100.0%", "all round"}, set(texts_of(blind.stdout)))

    def test_names_stay_text_in_the_drawing(self):
        robot = self.write("<a>&.yaml", ROBOT.replace("nose", r'"</text><b>\x01"'))
        texts = texts_of(self.simrob("coverage", robot, "puck", "--out", "-").stdout)
        self.assertLessEqual({"A: <a>&.yaml", r"1 </text><b>\x01"}, set(texts))

    def test_bad_input_names_the_cause_and_leaves_the_old_drawing(self):
        self.write("old.svg", "old")
        for options, message in [
            (["--target", "curb"], "--target curb.*kerb"),
            (["--within", "3kg"], "--within 3kg.*length"),
            (["--width", "0"], "--width 0"),
            (["--cell", "1mm"], "raise `cell`"),
            (["--cell", "2m"], "lower `cell`"),
            (["--set", "sensors.tail.yaw=1"], "--set sensors.tail.yaw=1.*nose"),
            (["--change", "sensors.nose.cnoe=1"], "--change sensors.nose.cnoe=1.*cone"),
            (["--set", "remove=true"], "inside the robot"),
            (["--set", "repeat=0"], "inside the robot"),
            (["--change", "model=puck"], "inside the robot"),
            (["minibaha"], "minibaja"),
        ]:
            with self.subTest(options):
                refused = self.simrob("coverage", self.robot, "-o", "old.svg", *options, status=2)
                self.assertRegex(refused.stderr, message)
        self.assertEqual(self.read("old.svg"), "old")

    def test_it_writes_only_svg_files(self):
        for options, message in [(["plot.png"], "end the name with .svg"), ([self.robot], "overwrite an input"),
                                 (["no/plot.svg"], "no folder"), (["-", "--json"], "name a file")]:
            with self.subTest(options):
                self.assertIn(message, self.simrob("coverage", self.robot, "--out", *options, status=2).stderr)
