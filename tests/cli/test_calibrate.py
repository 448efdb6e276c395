"""simrob calibrate: errors are planted in a simulated robot, whose true end pose serves as the tape measure."""
import json
import math
import shutil
import sqlite3
from contextlib import closing

from program import LOCAL_LINK, ProgramTest, wait_until

ENCODER = {"name": "wheels", "type": "encoder", "ticks": 1000}
KIT = {"type": "differential", "track": 0.15, "wheel_radius": 0.033, "max_speed": 0.6, "noise": 0.01}
SKID = {"type": "skid", "track": 0.2, "wheelbase": 0.12, "wheel_radius": 0.033, "track_factor": 1.4, "noise": 0.01}
CAR = {"type": "ackermann", "track": 0.16, "wheelbase": 0.26, "wheel_radius": 0.033, "noise": 0.01}
BODY = {"box": [0.16, 0.12, 0.04], "at": [0, 0, 0.05], "mass": 1}

GO = '''
import simrob

PARAMS = [simrob.Param("speed", "speed", "0", ""), simrob.Param("turn", "number", "0", ""),
          simrob.Param("seconds", "time", "8", "")]


def step(robot):
    command = simrob.steer if robot.steers else simrob.turn
    simrob.Send_Command(robot, command(robot.number("speed"), robot.number("turn")))
    return simrob.Status.DONE if simrob.Get_Sensors(robot).time >= robot.number("seconds") else simrob.Status.RUNNING
'''


def sonar(name="front", **keys):
    return {"name": name, "type": "sonar", "at": [0.08, 0, 0.1], "range": [0.02, 4], "cone": "30deg"} | keys


class CalibrationTest(ProgramTest):
    engine = "ode"
    nominal = "kit.yaml"

    def robot(self, name, drive=KIT, sensors=(ENCODER,), **keys):
        return self.write(name, json.dumps({"drive": drive, "body": BODY, "sensors": list(sensors)} | keys))

    def scenario(self, robot, **keys):
        scenario = {"robots": [{"model": robot}], "physics": {"engine": self.engine}}
        return self.write("world.yaml", json.dumps(scenario | keys))

    def over_link(self, scenario, *drive):
        """Serves the scenario to `simrob drive`. Returns the served robot's true pose at the end."""
        server = self.start("serve", scenario, "--link", LOCAL_LINK, "--lockstep", "--headless", "--json")
        wait_until(lambda: self.read("err").endswith("\n"))
        self.simrob("drive", *drive, "--link", self.read("err").split()[-1], "--headless")
        server.wait(timeout=60)
        return json.loads(self.read("out"))["robots"][0]["pose"]

    def record(self, file, real, speed=0, turn=0, seconds=8):
        """Drives `real` as if it were the robot `self.nominal`. `turn` is a turn rate, or a car's steering angle."""
        return self.over_link(self.scenario(real), self.nominal, "--controller", self.write("go.py", GO), "--param",
                              f"speed={speed}", "--param", f"turn={turn}", "--param", f"seconds={seconds}",
                              "--record", file)

    def straight(self, robot, file="straight.db"):
        end = self.record(file, robot, speed=0.25)
        return "--drive", f"{file}:distance={math.hypot(end['x'], end['y']):.3f}"

    def spin(self, robot, rate=1.5):
        yaw = self.record("spin.db", robot, turn=rate)["yaw"]
        yaw += math.tau * round((8 * rate - yaw) / math.tau)  # the whole turns, which a student counts
        return "--drive", f"spin.db:turn={math.degrees(yaw):.0f}deg"

    def end_point(self, file, robot, **motion):
        end = self.record(file, robot, **motion)
        return "--drive", f"{file}:x={100 * end['x']:.1f}cm, y={1000 * end['y']:.0f} mm"

    def stand(self, file, robot, *objects, seconds=40):
        self.simrob("run", self.scenario(robot, world={"objects": objects}), "--headless", "--duration", str(seconds),
                    "--record", file)

    def refused(self, *arguments):
        return self.simrob("calibrate", *arguments, status=2).stderr

    def assert_within(self, correction, planted, share):
        self.assertAlmostEqual(correction["value"], planted, delta=share * abs(planted))


def wall(ahead=None, left=None):
    """Its face is that far from the origin. A negative distance puts it behind, or on the right."""
    if ahead is not None:
        return {"box": [0.2, 20, 2], "at": [ahead + math.copysign(0.1, ahead), 0, 1]}
    return {"box": [20, 0.2, 2], "at": [0, left + math.copysign(0.1, left), 1]}


class Drives(CalibrationTest):
    def setUp(self):
        super().setUp()
        self.robot("kit.yaml")
        self.real = self.robot("real.yaml", KIT | {"wheel_radius": 0.033 * 1.03, "track": 0.15 * 1.05})

    def test_recovers_a_planted_radius_and_track(self):
        drives = *self.straight(self.real), *self.spin(self.real)
        result = self.json("calibrate", "kit.yaml", *drives, "--out", "mine.yaml")
        self.assertEqual((result["warnings"], result["undetermined"]), ([], []))
        written = self.json("inspect", "mine.yaml")["drive"]
        self.assertAlmostEqual(written["wheel_radius"] / 0.033, 1.03, delta=0.005)
        self.assertAlmostEqual(written["track"] / 0.15, 1.05, delta=0.005)
        straight = result["drives"][0]
        self.assertAlmostEqual(straight["before"], straight["measured"] / 1.03, delta=0.01)
        self.assertAlmostEqual(straight["residual"], 0, delta=0.001)

    def test_the_calibrated_robot_goes_where_it_is_told(self):
        self.simrob("calibrate", "kit.yaml", *self.straight(self.real), *self.spin(self.real), "--out", "mine.yaml")
        self.nominal, self.engine = "mine.yaml", "kinematic"
        exact = self.write("exact.yaml", "{extends: real.yaml, drive: {noise: 0}}")
        end = self.record("arc.db", exact, speed=0.25, turn=0.25)  # 2 rad of a circle of 1 m
        self.assertLess(math.dist((end["x"], end["y"]), (math.sin(2), 1 - math.cos(2))), 0.015)

    def test_recovers_a_steering_offset_on_top_of_the_recorded_one(self):
        self.robot("kit.yaml", CAR | {"steer_offset": "1deg"})
        real = self.robot("real.yaml", CAR | {"wheel_radius": 0.033 * 1.03, "steer_offset": "-2deg"})
        drives = (*self.end_point("straight.db", real, speed=0.3),
                  *self.end_point("arc.db", real, speed=-0.2, turn=0.3))
        for robot in ("kit.yaml", self.robot("plain.yaml", CAR)):
            result = self.json("calibrate", robot, *drives, "--out", "mine.yaml")
            self.assertEqual(result["warnings"], [])
            self.assert_within(result["drive"]["wheel_radius"], 0.033 * 1.03, 0.005)
            self.assertAlmostEqual(math.degrees(result["drive"]["steer_offset"]["value"]), -2, delta=0.15)
        self.nominal = "mine.yaml"
        self.assertAlmostEqual(self.record("straight.db", real, speed=0.3)["y"], 0, delta=0.05)

    def test_recovers_unequal_wheels_and_the_calibrated_robot_veers_alike(self):
        self.engine = "kinematic"
        real = self.robot("real.yaml", KIT | {"noise": 0, "systematic_error": {"wheel_radius": ["-1%", "1%"]}})
        drives = *self.end_point("straight.db", real, speed=0.25), *self.spin(real)
        fitted = self.json("calibrate", "kit.yaml", *drives, "--out", "mine.yaml")["drive"]
        self.assert_within(fitted["systematic_error.wheel_radius"], 0.01, 0.1)
        exact = self.write("exact.yaml", "{extends: mine.yaml, drive: {noise: 0}}")
        radius = 0.15 / 0.02  # of the circle that it drives
        self.assertAlmostEqual(self.record("again.db", exact, speed=0.25)["y"], radius * (1 - math.cos(2 / radius)),
                               delta=0.03)

    def test_recovers_the_noise_from_many_drives_and_invents_no_unequal_wheels(self):
        self.engine = "kinematic"
        scenario = self.scenario(self.robot("real.yaml", KIT | {"noise": 0.15}))
        drives = []
        for seed in range(1, 17):
            end = self.json("run", scenario, "--headless", "--seed", str(seed), "--controller", self.write("go.py", GO),
                            "--param", "speed=0.3", "--param", f"turn={0.2 * (seed % 3 - 1)}", "--param", "seconds=5",
                            "--record", f"{seed}.db")["robots"][0]["pose"]
            drives += ["--drive", f"{seed}.db:x={end['x']},y={end['y']},turn={end['yaw']}rad"]
        fitted = self.json("calibrate", "kit.yaml", *drives)["drive"]
        self.assert_within(fitted["noise"], 0.15, 0.4)
        self.assertNotIn("systematic_error.wheel_radius", fitted)

    def test_needs_no_encoders(self):
        self.robot("kit.yaml", sensors=[sonar()])
        real = self.robot("real.yaml", KIT | {"wheel_radius": 0.033 * 0.97, "track": 0.15 * 1.05}, [sonar()])
        result = self.json("calibrate", "kit.yaml", *self.straight(real), *self.spin(real))
        self.assert_within(result["drive"]["wheel_radius"], 0.033 * 0.97, 0.005)
        self.assert_within(result["drive"]["track"], 0.15 * 1.05, 0.005)
        self.assertIn("Without encoders", result["notes"][0])

    def test_warns_of_a_recording_that_ends_before_the_robot_stops(self):
        self.over_link(self.scenario(self.real), "kit.yaml", "--controller", "constant", "--param", "speed=0.25",
                       "--duration", "4", "--record", "a.db")
        self.assertIn("ends while", self.simrob("calibrate", "kit.yaml", "--drive", "a.db:x=1.03").stderr)

    def test_uses_no_poses(self):
        drives = self.straight(self.real)
        expected = self.json("calibrate", "kit.yaml", *drives)
        with closing(sqlite3.connect(self.folder / "straight.db")) as database, database:
            database.execute("UPDATE states SET links = (SELECT links FROM states), speed = 0, distance = 0")
            database.execute("UPDATE readings SET pose = (SELECT pose FROM readings)")
        self.assertEqual(self.json("calibrate", "kit.yaml", *drives), expected)

    def test_the_end_of_a_reversed_arc_can_stand_in_for_the_spin(self):
        arc = self.end_point("arc.db", self.real, speed=-0.25, turn=0.6)
        fit = self.json("calibrate", "kit.yaml", *self.straight(self.real), *arc)["drive"]
        self.assert_within(fit["track"], 0.15 * 1.05, 0.015)

    def test_a_skid_drive_keeps_its_track_and_gets_a_factor(self):
        self.robot("kit.yaml", SKID)
        real = self.robot("real.yaml", SKID | {"wheel_radius": 0.034, "track_factor": 1.6})
        self.engine = "kinematic"  # in ODE, the tyres' friction decides the true factor
        fit = self.json("calibrate", "kit.yaml", *self.straight(real), *self.spin(real, rate=-1.5))["drive"]
        self.assertEqual(list(fit), ["wheel_radius", "track_factor"])
        self.assert_within(fit["wheel_radius"], 0.034, 0.005)
        self.assert_within(fit["track_factor"], 1.6, 0.005)

    def test_says_which_drive_is_missing(self):
        result = self.json("calibrate", "kit.yaml", *self.end_point("straight.db", self.real, speed=0.25))
        self.assertEqual((list(result["drive"]), result["undetermined"]), (["wheel_radius"], ["track"]))
        self.assertIn("turns on the spot", result["notes"][0])

        result = self.json("calibrate", "kit.yaml", *self.spin(self.real))
        self.assertEqual(result["undetermined"], ["wheel_radius"])
        self.assertIn("straight drive", result["notes"][0])
        self.assert_within(result["drive"]["track"], 0.15 * 1.05 / 1.03, 0.005)  # which makes turns come out right

        self.record("nudge.db", self.real, speed=0.05, seconds=1)
        self.assertIn("nothing could be fitted", self.refused("kit.yaml", "--drive", "nudge.db:distance=5cm"))

    def test_doubts_measurements_that_disagree_or_are_far_off(self):
        self.record("a.db", self.real, speed=0.25)
        self.assertRegex(self.simrob("calibrate", "kit.yaml", "--drive", "a.db:distance=2.06", "--drive", "a.db:x=2.06",
                                     "--drive", "a.db:distance=2.26").stderr, "disagree: `distance` of a.db is 13")
        self.assertIn("not a diameter", self.simrob("calibrate", "kit.yaml", "--drive", "a.db:distance=1.03").stderr)

    def test_explains_mistakes(self):
        self.record("a.db", self.real, speed=0.25)
        self.record("spin.db", self.real, turn=1.5)
        self.record("still.db", self.real, seconds=0)
        for typed, advice in {
                "a.db:distance=206": "did you mean 206cm?", "a.db:distance=2.06mm": "check the unit",
                "a.db:distance=2,06": "decimals with a point", "a.db:distance=-2": "always positive",
                "a.db:x=-2": "other sign",
                "a.db:distanse=2": "did you mean distance", "a.db:x=2,x=2": "twice", "a.db:x=2deg": "a length",
                "a.db": "what you measured", "a.db:": "what you measured", "spin.db:turn=686": "686deg",
                "spin.db:turn=-686deg": "left are positive",
                "still.db:x=1": "do not turn", "kit.yaml:x=1": "not a recording", "lost.db:x=1": "lost.db"}.items():
            with self.subTest(typed):
                self.assertIn(advice, self.refused("kit.yaml", "--drive", typed))
        self.assertIn("whole turns", self.simrob("calibrate", "kit.yaml", "--drive", "spin.db:turn=326deg").stderr)
        self.assertIn("--drive", self.refused("kit.yaml"))
        self.assertIn("record it again", self.refused("minibaja", "--drive", "a.db:x=2"))
        self.assertIn("2000 ticks", self.refused("pioneer", "--drive", "a.db:x=2"))


class Walls(CalibrationTest):
    def fit(self, nominal, *walls):
        self.robot("kit.yaml", sensors=nominal)
        return self.json("calibrate", "kit.yaml", *(f"--wall={one}" for one in walls), "--out", "mine.yaml")

    def test_recovers_bias_and_sigma_of_each_kind_in_a_corner(self):
        nominal = [sonar(bias=0.5), sonar("slanted", at=[0.05, 0.02, 0.1], yaw="-35deg"),
                   {"name": "ir", "type": "infrared", "at": [0, 0.06, 0.1], "yaw": "120deg"},
                   {"name": "scan", "type": "laser", "at": [0.02, 0, 0.15], "beams": 61, "fov": "180deg"},
                   sonar("rear", at=[-0.08, 0, 0.1], yaw="180deg"),
                   {"name": "cliff", "type": "infrared", "at": [0.08, 0, 0.1], "pitch": "30deg"},
                   {"name": "raw", "preset": "gp2y0a21", "output": "volts", "at": [0.08, 0, 0.1]}]
        planted = {"front": (0.02, 0.01), "slanted": (-0.015, 0.004), "ir": (0.008, 0.002), "scan": (-0.03, 0.012)}
        real = [one | dict(zip(("bias", "sigma"), planted[one["name"]]), dropout=0.2) for one in nominal[:4]]
        leg = {"cylinder": {"radius": 0.03, "height": 1}, "at": [0.4, 0.25, 0.5]}  # in view of the laser alone
        corner = self.scenario(self.robot("real.yaml", sensors=real + nominal[4:]),
                               world={"objects": [wall(ahead=0.8), wall(left=0.5), leg]})
        self.over_link(corner, self.robot("kit.yaml", sensors=nominal), "--controller", "constant", "--duration", "40",
                       "--record", "wall.db")

        result = self.fit(nominal, "wall.db:ahead=80cm,left=0.5")
        self.assertEqual((list(result["sensors"]), result["warnings"]), (list(planted), []))
        for name, (bias, sigma) in planted.items():
            self.assertAlmostEqual(result["sensors"][name]["bias"]["value"], bias, delta=sigma / 5)
            self.assert_within(result["sensors"][name]["sigma"], sigma, 0.15)
        ranges = {row["sensor"]: row["range"] for row in result["walls"]}
        self.assertAlmostEqual(ranges["front"], 0.72)
        self.assertAlmostEqual(ranges["slanted"], 0.75 / math.cos(math.radians(35 - 15)))
        self.assertAlmostEqual(ranges["ir"], 0.44 / math.cos(math.radians(30)))
        self.assertRegex(" ".join(result["notes"]), "'raw' gives volts.* rear, cliff;")

    def test_ignores_someone_who_walks_by(self):
        walker = {"box": [0.1, 0.3, 1], "path": {"points": [[-0.5, -2, 0.5], [-0.5, 2, 0.5]], "speed": 0.5}}
        rear = sonar(at=[-0.08, 0, 0.1], yaw="180deg")
        self.stand("wall.db", self.robot("real.yaml", sensors=[rear | {"sigma": 0.005}]), wall(ahead=-1), walker)
        result = self.fit([rear], "wall.db:behind=1")
        self.assertLess(result["walls"][0]["used"], 0.9 * result["walls"][0]["readings"])
        self.assertAlmostEqual(result["sensors"]["front"]["bias"]["value"], 0, delta=0.001)
        self.assert_within(result["sensors"]["front"]["sigma"], 0.005, 0.15)

    def test_the_new_file_scatters_as_the_real_part_did_whatever_its_preset_says(self):
        nominal = [{"name": "echo", "preset": "hc-sr04", "relative_sigma": "3%", "at": [0.08, 0, 0.1]},
                   {"name": "quiet", "preset": "gp2y0a21", "at": [0.08, 0, 0.1]},
                   {"name": "loud", "preset": "gp2y0a21", "at": [0.08, 0, 0.1]}]
        changes = [{"relative_sigma": 0, "sigma": 0.002, "bias": 0.01}, {"volt_sigma": 0.004}, {"sigma": 0.012}]
        self.stand("real.db", self.robot("real.yaml", sensors=map(dict.__or__, nominal, changes)), wall(ahead=0.6))
        real = self.fit(nominal, "real.db:ahead=0.6")["walls"]
        self.stand("twin.db", "mine.yaml", wall(ahead=0.6))
        for seen, twin in zip(real, self.fit(nominal, "twin.db:ahead=0.6")["walls"], strict=True):
            self.assertAlmostEqual(twin["scatter"] / seen["scatter"], 1, delta=0.15)
            self.assertAlmostEqual(twin["bias"], seen["bias"], delta=seen["scatter"] / 4)

    def test_two_distances_give_the_relative_sigma(self):
        real = self.robot("real.yaml", sensors=[sonar(yaw="-90deg", sigma=0.005, relative_sigma=0.01)])
        self.stand("near.db", real, wall(left=-0.3))
        self.stand("far.db", real, wall(left=-2))
        fit = self.fit([sonar(yaw="-90deg")], "far.db:right=2", "near.db:right=0.3")["sensors"]["front"]
        self.assert_within(fit["sigma"], 0.005, 0.15)
        self.assert_within(fit["relative_sigma"], 0.01, 0.15)
        self.assertIn("cannot fit both", self.fit([sonar(yaw="-90deg")], "far.db:right=2.04",
                                                  "near.db:right=0.3")["warnings"][0])

    def test_a_sonar_on_a_servo_looks_where_the_servo_holds_it(self):
        servo = {"name": "pan", "at": [0.05, 0.01, 0.1], "range": ["90deg", "120deg"]}
        self.robot("kit.yaml", sensors=[sonar(link="pan", at=[0.02, 0, 0])], servos=[servo])
        self.stand("wall.db", "kit.yaml", wall(left=0.5), seconds=3)
        row = self.json("calibrate", "kit.yaml", "--wall", "wall.db:left=0.5")["walls"][0]
        self.assertAlmostEqual(row["range"], 0.47)
        self.assertAlmostEqual(row["bias"], 0, delta=1e-4)

    def test_explains_mistakes(self):
        self.robot("kit.yaml", sensors=[sonar()])
        self.stand("wall.db", "kit.yaml", wall(ahead=0.5), seconds=3)
        self.stand("brief.db", "kit.yaml", wall(ahead=0.5), seconds=1)
        self.record("moves.db", "kit.yaml", speed=0.1, seconds=1)
        for typed, advice in {
                "moves.db:ahead=1": "standing still", "brief.db:ahead=0.5": "record for longer",
                "wall.db:ahead=50": "side and unit", "wall.db:left=0.5": "side and unit",
                "wall.db:ahead=2": "is not used", "wall.db:ahead=5cm": "from its origin",
                "wall.db:distance=0.5": "ahead, behind, left, right"}.items():
            with self.subTest(typed):
                self.assertIn(advice, self.refused("kit.yaml", "--wall", typed))
        self.assertIn("origin", self.simrob("calibrate", "kit.yaml", "--wall", "wall.db:ahead=0.42").stderr)

        self.robot("ring.yaml", sensors=[sonar(repeat=2)])
        self.stand("wall.db", "ring.yaml", wall(ahead=0.5), seconds=3)
        self.assertIn("`name: front_1`", self.refused("ring.yaml", "--wall", "wall.db:ahead=0.5"))


URDF = """<robot name="cart"><link name="base"><collision><geometry><box size="0.16 0.1 0.03"/></geometry></collision>
</link>{}</robot>""".format("".join(f"""<link name="{side}_wheel"><collision><origin rpy="1.5708 0 0"/><geometry>
<cylinder radius="0.033" length="0.02"/></geometry></collision></link><joint name="{side}" type="continuous">
<parent link="base"/><child link="{side}_wheel"/><origin xyz="0 {y} 0"/><axis xyz="0 1 0"/></joint>"""
                                    for side, y in (("left", 0.075), ("right", -0.075))))


class Output(CalibrationTest):
    def longer(self, robot, file="a.db"):
        """A drive that came out a tenth longer than it should."""
        end = self.json("run", self.scenario(robot), "--headless", "--param", "speed=0.125", "--duration", "8",
                        "--record", file)["robots"][0]["pose"]
        return "--drive", f"{file}:distance={1.1 * end['x']}"

    def assert_radius(self, robot, expected):
        self.assertAlmostEqual(self.json("inspect", robot)["drive"]["wheel_radius"] / expected, 1, delta=0.005)

    def test_extends_the_original_from_anywhere(self):
        (self.folder / "deep/er").mkdir(parents=True)
        (self.folder / "link").symlink_to("deep/er")
        for robot, radius in ((self.robot("my: robots/#1.yaml"), 0.033), ("puck", 0.0205),
                              (self.write("cart.urdf", URDF), 0.033)):
            drive = self.longer(robot, "12:30, x=1.db")
            for out in ("mine.yaml", "link/mine.yaml", "my: robots/mine.yaml"):
                with self.subTest(robot=robot, out=out):
                    self.assertIn("Residual", self.simrob("calibrate", robot, *drive, "--out", out).stdout)
                    self.assert_radius(out, 1.1 * radius)
                    self.assertNotIn(str(self.folder), self.read(out))
            self.assert_radius(self.write("printed.yaml", self.simrob("calibrate", robot, *drive).stdout), 1.1 * radius)

    def test_calibrating_the_result_again_changes_nothing(self):
        drive = self.longer(self.robot("kit.yaml"))
        self.simrob("calibrate", "kit.yaml", *drive, "--out", "mine.yaml")
        radius = self.json("calibrate", "mine.yaml", *drive)["drive"]["wheel_radius"]
        self.assert_within(radius, radius["was"], 0.001)

    def test_writes_over_nothing_but_an_earlier_result(self):
        drive = self.longer(self.robot("kit.yaml"))
        self.simrob("calibrate", "kit.yaml", *drive, "--out", "first.yaml")
        self.simrob("calibrate", "first.yaml", *drive, "--out", "second.yaml")
        shutil.copy(self.folder / "kit.yaml", self.folder / "other.yaml")
        (self.folder / "alias.yaml").symlink_to("first.yaml")
        before = {file: file.read_bytes() for file in self.folder.iterdir() if file.is_file()}
        for out in ("kit.yaml", "first.yaml", "second.yaml", "alias.yaml", "other.yaml", "a.db", ".", "no/x.yaml"):
            with self.subTest(out):
                self.assertIn(f"--out {out}", self.refused("second.yaml", *drive, "--out", out))
        self.assertEqual({file: file.read_bytes() for file in self.folder.iterdir() if file.is_file()}, before)
