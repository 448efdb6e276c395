"""The mesh-building helpers."""

import math
import unittest
from collections import Counter

from worlds.generator.modelling.curves import bent, helix, rectangle
from worlds.generator.modelling.material import Material, Texture, shade, textured
from worlds.generator.modelling.polygons import area_vector, edges, triangulate
from worlds.generator.modelling.solids import box, lathe, prism, soft_box, torus, tube
from worlds.generator.modelling.surfaces import floor, framed, picture, stitched, upright
from worlds.generator.modelling.vector import ORIGIN, Vec, X, Y, Z

GREY = Material("grey", 0x808080)
ELL = [Vec(x, y, 0) for x, y in ((0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2))]


def triangles(mesh):
    return [[face.points[index].snapped() for index in triangle]
            for face in mesh.faces() for triangle in triangulate(face.points)]


def open_edges(mesh):
    """The edges that no neighbour runs along the other way."""
    directed = Counter(edge for triangle in triangles(mesh) for edge in edges(triangle))
    return [(start, end) for (start, end), count in directed.items() if directed[end, start] != count]


def volume(mesh):
    """Negative if the mesh is inside out."""
    return sum(a.dot(b.cross(c)) for a, b, c in triangles(mesh)) / 6


class Solids(unittest.TestCase):
    def assert_solid(self, mesh, expected_volume, delta=1e-4):
        self.assertEqual(open_edges(mesh), [])
        self.assertAlmostEqual(volume(mesh), expected_volume, delta=delta)

    def test_box(self):
        self.assert_solid(box((1, 3), (-1, 2), (4, 8), GREY), 24)

    def test_a_concave_prism_faces_outwards_however_it_is_given(self):
        for outline in (ELL, ELL[::-1]):
            for offset in (Z * 2, Z * -2):
                self.assert_solid(prism(outline, offset, GREY), 6)

    def test_soft_box(self):
        core, faces, bevels, corners = 1, 6, 12 / 2, 8 / 6
        self.assert_solid(soft_box((0, 3), (0, 3), (0, 3), 1, GREY), core + faces + bevels + corners)

    def test_lathe_makes_cylinders_and_cones(self):
        dodecagon = 3  # the area inside a unit circle
        self.assert_solid(lathe([(1, 0), (1, 2)], GREY, sides=12), dodecagon * 2)
        self.assert_solid(lathe([(0, -1), (1, 0), (0, 2)], GREY, sides=12), dodecagon * 3 / 3)

    def test_a_tube_may_point_any_way(self):
        for end in (X * 5, Z * 5, Z * -5, Vec(0, 3, 4)):
            self.assert_solid(tube([ORIGIN, end], 1, GREY, sides=4), 2 * 5)

    def test_a_coiled_tube_keeps_its_thickness(self):
        coil = tube(helix(ORIGIN, Z * 4, 1, turns=2, steps_a_turn=32), 0.1, GREY, sides=12)
        self.assert_solid(coil, 0.03 * math.hypot(4, 2 * math.tau), delta=0.005)

    def test_torus(self):
        self.assert_solid(torus(2, 2, GREY, segments=12, sides=4), 2 * 12)  # a square of area 2 round a dodecagon

    def test_moving_and_mirroring_keep_a_solid_the_right_way_out(self):
        solid = prism(ELL, Z, GREY)
        for moved in (solid.mirrored(), solid.turned(Y, 1), solid.placed(X, 2), solid.aimed(Y, Vec(1, 2, -3)),
                      solid.aimed(Y, -Z)):
            self.assert_solid(moved, 3)

    def test_without_underside_drops_only_what_lies_on_the_floor(self):
        self.assertEqual(len(list(box((0, 1), (0, 1), (0, 1), GREY).without_underside().faces())), 5)
        self.assertEqual(len(list(box((0, 1), (0, 1), (1, 2), GREY).without_underside().faces())), 6)


class Surfaces(unittest.TestCase):
    def test_triangulation_uses_corners_in_the_middle_of_edges_without_slivers(self):
        points = [Vec(x, y, 0) for x, y in ((0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (0, 1))]
        areas = [area_vector([points[index] for index in triangle]).z for triangle in triangulate(points)]
        self.assertEqual(sorted(areas), [0.5, 0.5, 0.5, 1.5])

    def test_stitching_leaves_only_the_outer_edges_open(self):
        sheet = stitched([floor((0, 2), (0, 1), 0, GREY), floor((0, 1), (1, 2), 0, GREY),
                          floor((1, 2), (1, 2), 0, GREY)])
        self.assertAlmostEqual(sum((end - start).length() for start, end in open_edges(sheet)), 8)

    def test_a_texture_tiles_at_its_own_scale_even_where_stitched(self):
        tiles = textured(Texture("t", paint=None, size=(2, 4)))
        for face in stitched([floor((0, 8), (0, 1), 0, tiles), floor((0, 2), (1, 2), 0, tiles)]).faces():
            self.assertEqual(face.uvs, tuple((point.x / 2, point.y / 4) for point in face.points))

    def test_a_mirrored_picture_still_reads_left_to_right(self):
        face, = picture(upright(ORIGIN, X, 1), GREY).mirrored().faces()
        self.assertEqual(area_vector(face.points), Y)
        self.assertEqual(dict(zip(face.points, face.uvs))[X], (0, 0))  # seen from +y, +x is on the left

    def test_a_frame_and_its_pane_share_out_the_area(self):
        areas = Counter()
        for face in framed(rectangle((0, 4), (0, 3)), 1, GREY, Material("pane")).faces():
            areas[face.material.name] += area_vector(face.points).z
        self.assertEqual(areas, {"grey": 10, "pane": 2})


class Basics(unittest.TestCase):
    def test_positive_yaw_turns_left(self):
        self.assertEqual(X.turned(Z, math.pi / 2).snapped(), Y)

    def test_a_bend_cuts_the_corner(self):
        self.assertEqual(bent([X * 2, ORIGIN, Y * 2], 1, steps=2), [X * 2, X, Vec(0.25, 0.25, 0), Y, Y * 2])

    def test_shade(self):
        self.assertEqual([shade(0x204080, amount) for amount in (-1, -0.5, 0, 1)], [0, 0x102040, 0x204080, 0xFFFFFF])
