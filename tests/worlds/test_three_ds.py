"""The 3DS writer, against bytes worked out from the format."""

import unittest

from worlds.generator import three_ds
from worlds.generator.modelling.material import Material, Texture, textured
from worlds.generator.modelling.mesh import Face, Light, Mesh, Model, join
from worlds.generator.modelling.solids import box
from worlds.generator.modelling.surfaces import flat, polygon
from worlds.generator.modelling.vector import ORIGIN, Vec, X, Y, Z

RED = Material("red", 0xFF8000, gloss=0.4)
TRIANGLE = flat(Face((ORIGIN, X, Y * 2), ((0, 0), (1, 0), (0, 0.5)), RED))

# Little-endian floats.
ZERO, HALF, ONE, TWO = "00000000", "0000003f", "0000803f", "00000040"
ONE_KEY = "0000 0000000000000000 01000000 00000000 0000"


class Chunks(unittest.TestCase):
    def assert_holds(self, model, *hexadecimal):
        self.assertIn(bytes.fromhex("".join(hexadecimal)), three_ds.encode(model))

    def test_an_empty_model_is_a_version_an_editor_with_unit_scale_and_a_keyframer(self):
        self.assertEqual(three_ds.encode(Model({})), bytes.fromhex(
            "4d4d 30000000  0200 0a000000 03000000"
            "3d3d 1a000000  3e3d 0a000000 03000000  0001 0a000000 0000803f"
            "00b0 06000000"))

    def test_an_object_has_vertices_uvs_axes_faces_materials_and_smoothing(self):
        self.assert_holds(
            Model({"t": TRIANGLE}),
            "0040 b8000000 7400  0041 b0000000",
            "1041 2c000000 0300", ZERO, ZERO, ZERO, ONE, ZERO, ZERO, ZERO, TWO, ZERO,
            "4041 20000000 0300", ZERO, ZERO, ONE, ZERO, ZERO, HALF,
            "6041 36000000", ONE, ZERO, ZERO, ZERO, ONE, ZERO, ZERO, ZERO, ONE, ZERO, ZERO, ZERO,
            "2041 28000000 0100 0000 0100 0200 0700",
            "3041 0e000000 72656400 0100 0000",
            "5041 0a000000 01000000")

    def test_a_material_has_its_colours_and_shininess(self):
        self.assert_holds(
            Model({"t": TRIANGLE}),
            "ffaf 61000000  00a0 0a000000 72656400",
            "10a0 0f000000 1100 09000000 ff8000",
            "20a0 0f000000 1100 09000000 ff8000",
            "30a0 0f000000 1100 09000000 666666",
            "40a0 0e000000 3000 08000000 2800",
            "41a0 0e000000 3000 08000000 6400",
            "00a1 08000000 0300")

    def test_a_texture_is_named_at_full_strength(self):
        mesh = polygon([ORIGIN, X, Y], textured(Texture("a", paint=None)))
        self.assert_holds(Model({"t": mesh}), "00a2 1a000000  3000 08000000 6400  00a3 0c000000 612e706e6700")

    def test_an_object_has_a_node_with_no_parent_and_no_motion(self):
        self.assert_holds(
            Model({"t": TRIANGLE}),
            "02b0 a4000000  30b0 08000000 0000  10b0 0e000000 7400 0000 0000 ffff",
            "13b0 12000000", ZERO, ZERO, ZERO,
            "20b0 26000000", ONE_KEY, ZERO, ZERO, ZERO,
            "21b0 2a000000", ONE_KEY, ZERO, ZERO, ZERO, ONE,
            "22b0 26000000", ONE_KEY, ONE, ONE, ONE)

    def test_a_light_has_a_position_a_colour_and_a_node(self):
        model = Model({}, (Light("s", Vec(1, 2, 0.5), 0xFF00FF),))
        self.assert_holds(model, "0040 2c000000 7300  0046 24000000", ONE, TWO, HALF, "1000 12000000", ONE, ZERO, ONE)
        self.assert_holds(model, "05b0 42000000  30b0 08000000 0000  10b0 0e000000 7300 0000 0000 ffff",
                          "20b0 26000000", ONE_KEY, ONE, TWO, HALF)


class Smoothing(unittest.TestCase):
    def test_only_opposite_faces_of_a_box_share_a_group(self):
        cube = box((0, 1), (0, 1), (0, 1), RED)  # four sides, bottom, top
        self.assertEqual(three_ds.smoothing_masks(cube.patches), [1, 2, 1, 2, 4, 4])

    def test_thirty_two_patches_may_meet_but_no_more(self):
        self.assertEqual(three_ds.smoothing_masks(TRIANGLE.patches * 32)[-1], 1 << 31)
        with self.assertRaisesRegex(ValueError, "smoothing groups"):
            three_ds.smoothing_masks(TRIANGLE.patches * 33)


class Refusals(unittest.TestCase):
    def test_two_materials_of_one_name(self):
        with self.assertRaisesRegex(ValueError, "material is named red"):
            three_ds.encode(Model({"t": join([TRIANGLE, polygon([ORIGIN, Y, Z], Material("red", 0))])}))

    def test_a_light_named_like_an_object(self):
        with self.assertRaisesRegex(ValueError, "object is named t"):
            three_ds.encode(Model({"t": TRIANGLE}, (Light("t", Z, 0),)))

    def test_a_long_texture_name(self):
        with self.assertRaisesRegex(ValueError, "8.3"):
            three_ds.encode(Model({"t": polygon([ORIGIN, X, Y], textured(Texture("ninechars", paint=None)))}))

    def test_more_vertices_than_sixteen_bits_can_count(self):
        faces = tuple(Face((ORIGIN, X, Y), ((u, 0), (u, 1), (u, 2)), RED) for u in range(65536 // 3 + 1))
        with self.assertRaisesRegex(ValueError, "split it"):
            three_ds.encode(Model({"t": Mesh((faces,))}))
