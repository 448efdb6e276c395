"""People who sit, and objects that are drawn as something else."""
import math

from program import ProgramTest

CAFE = """
world: {objects: [{name: bench, box: [2, 0.5, 0.45], at: [5, 0, 0.225]}]}
places:
  - {name: door, at: [0, 3], size: [2, 2]}
  - {name: cafe, at: [5, 2], size: [4, 4], seats: [{repeat: 2, at: [4.5 + $index, 0], yaw: 90deg}]}
people:
  - {name: guest, repeat: 3, at: door, route: [cafe, {wait: 20}, door]}
  - {name: late, at: door, route: [{wait: 40}, cafe]}
"""


class Seats(ProgramTest):
    def people(self, seconds, *options):
        self.write("cafe.yaml", CAFE)
        return self.json("run", "cafe.yaml", "--duration", str(seconds), *options)["people"]

    def test_each_seat_takes_one_person_and_the_rest_stand(self):
        for seed in "123":
            guests = self.people(15, "--seed", seed)[:3]
            self.assertEqual([guest["place"] for guest in guests], ["cafe"] * 3)
            poses = sorted([guest["pose"][key] for key in ("x", "y", "yaw")] for guest in guests if guest["seated"])
            self.assertEqual([[round(number, 2) for number in pose] for pose in poses],
                             [[4.5, 0.42, round(math.pi / 2, 2)], [5.5, 0.42, round(math.pi / 2, 2)]])

    def test_people_get_up_and_leave_their_seats_to_others(self):
        self.assertEqual([person["seated"] for person in self.people(60)], [False, False, False, True])

    def test_a_recording_keeps_who_sits(self):
        ran = self.people(15, "--record", "run.db")
        replayed = self.json("replay", "run.db")["people"]
        self.assertEqual([person["seated"] for person in replayed], [person["seated"] for person in ran])
        self.assertEqual(sum(person["seated"] for person in replayed), 2)

    def test_passengers_sit_in_a_bus(self):
        riders = [person for person in self.json("run", "junction", "--duration", "110")["people"]
                  if person["activity"] == "riding"]
        self.assertTrue(any(rider["seated"] for rider in riders), riders)

    def test_a_seat_that_nobody_can_use_is_refused(self):
        for old, new, cause in (("yaw: 90deg", "yaw: -90deg", "outside 'cafe'"),
                                ("box: [2, 0.5, 0.45]", "box: [2, 2, 0.45]", "nobody can stand in front of this seat")):
            self.write("cafe.yaml", CAFE.replace(old, new))
            message = self.simrob("run", "cafe.yaml", status=2).stderr
            self.assertIn(cause, message)
            self.assertIn("cafe.yaml:5", message)


class Looks(ProgramTest):
    WORLD = """
world: {objects: [{box: [1, 1, 1], at: [2, 0, 0.5], looks: LOOKS}]}
robots: [{model: pioneer, params: {speed: 1}}]
duration: 3
"""

    def test_a_robot_meets_the_shape_and_not_its_looks(self):
        self.write("dressed.yaml", self.WORLD.replace("LOOKS", "[{sphere: 1.2, at: [0, 0.1, 0], colour: red}]"))
        self.write("plain.yaml", self.WORLD.replace(", looks: LOOKS", ""))
        self.assertEqual(self.json("run", "dressed.yaml")["robots"], self.json("run", "plain.yaml")["robots"])

    def test_a_look_needs_a_shape_or_a_mesh(self):
        self.write("world.yaml", self.WORLD.replace("LOOKS", "{colour: red}"))
        self.assertIn("exactly one of mesh, box", self.simrob("run", "world.yaml", status=2).stderr)
