import math
import re

from program import BUILD, ProgramTest

YARD = """
world:
  objects:
    - {box: [2, 1, 0.4], at: [3, 0.5, 0.2]}
    - {cylinder: {radius: 1, height: 2}, at: [-3, 0, 1]}
    - {box: [1, 1, 1], at: [0, 3, 0.5], mass: 5}
    - {box: [1, 1, 1], path: {points: [[0, -3, 0.5], [1, -3, 0.5]], speed: 1}}
robots: [{model: pioneer}]
"""
# A closed cube of 2 m with its faces outwards.
CUBE = "".join(f"v {x} {y} {z}\n" for x in (0, 2) for y in (0, 2) for z in (0, 2)) + \
    "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"


class Map(ProgramTest):
    def occupied(self, world, *options):
        """The area and the centroid of the walls, as the map reads back."""
        self.simrob("map", world, "--out", "a map.yaml", *options)
        found = self.json("inspect", "a map.yaml")
        return found["occupied"] * found["resolution"] ** 2, found["occupied_mean"]

    def test_it_holds_what_stands_still_at_that_height(self):
        self.write("yard.yaml", YARD)
        area, (x, y) = self.occupied("yard.yaml", "--height", "1m", "--resolution", "2cm")
        self.assertAlmostEqual(area, math.pi, delta=0.1)
        self.assertLess(math.hypot(x + 3, y), 0.01)
        for height in ("0.2", "0.3..1.5"):
            with_box, (x, y) = self.occupied("yard.yaml", "--height", height, "--resolution", "2cm")
            self.assertAlmostEqual(with_box - area, 2, delta=0.01)
            self.assertAlmostEqual(y, 2 * 0.5 / with_box, delta=0.01)

    def test_a_closed_mesh_is_solid_unless_its_faces_look_inwards(self):
        self.write("cube.obj", CUBE)
        self.write("room.yaml", "{world: {objects: [{mesh: cube.obj}]}, robots: []}")
        self.assertAlmostEqual(self.occupied("room.yaml")[0], 4)
        self.write("cube.obj", re.sub(r"f (.*)", lambda face: "f " + face[1][::-1], CUBE))
        self.assertAlmostEqual(self.occupied("room.yaml")[0], 2.1 ** 2 - 2 ** 2, delta=0.011)

    def test_a_map_of_a_map_is_the_same(self):
        self.write("yard.yaml", YARD)
        first = self.occupied("yard.yaml")
        self.simrob("map", "yard.yaml", "--out", "first.yaml")
        again = self.occupied("first.yaml")
        self.assertAlmostEqual(again[0], first[0])
        self.assertLess(math.dist(again[1], first[1]), 1e-6)

    def test_the_bundled_map_is_current(self):
        self.simrob("map", "office", "--out", "office.yaml")
        for name in ("office.yaml", "office.pgm"):
            bundled = BUILD / "share/simrob/worlds/maps" / name
            self.assertTrue((self.folder / name).read_bytes() == bundled.read_bytes())

    def test_it_refuses_to_replace_other_files_or_to_fill_the_memory(self):
        self.write("yard.yaml", YARD)
        self.write("real.pgm", "P2 1 1 255 0")
        for options, cause in ((("--out", "yard.yaml"), "did not write"), (("--out", "real.yaml"), "real.pgm"),
                               (("--out", "a.png"), ".yaml"), (("--out", "a.yaml", "--height", "2..1"), "--height"),
                               (("--out", "a.yaml", "--resolution", "0.1mm"), "100 million")):
            self.assertIn(cause, self.simrob("map", "yard.yaml", *options, status=2).stderr)
        self.assertEqual(self.read("yard.yaml"), YARD)
        self.assertIn("nothing stands", self.simrob("map", "yard.yaml", "--out", "a.yaml", "--height", "3").stderr)
