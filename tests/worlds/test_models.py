"""The dimensions that scenarios and robot descriptions rely on, measured with rays as a sensor would."""

import functools
import math
import unittest
from collections import defaultdict
from itertools import combinations

import numpy as np
from PIL import Image, ImageDraw

from worlds.generator import catalogue
from worlds.generator.modelling.polygons import triangulate

DOWN, AHEAD, BACK, LEFT, RIGHT = (0, 0, -1), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)
CARS = {"hatchback": (3.8, 1.7, 1.45), "saloon": (4.5, 1.8, 1.42), "van": (4.7, 1.85, 1.9)}

# The low and high corners of the box round each one's `body`, as in its file.
SMALL_ROBOTS = {("camera_rover", None): ((-0.13, -0.0825, 0.015), (0.09, 0.0825, 0.185)),
                ("uno_rover", "body"): ((-0.12, -0.055, 0.02), (0.08, 0.055, 0.075)),
                ("kit_car", None): ((-0.14, -0.05, 0.02), (0.07, 0.05, 0.08)),
                ("burger", None): ((-0.102, -0.07, 0.01), (0.038, 0.07, 0.192)),
                ("mecanum", None): ((-0.18, -0.12, 0.025), (0.18, 0.12, 0.195)),
                ("omni", None): ((-0.175, -0.175, 0.02), (0.175, 0.175, 0.18))}


@functools.cache
def model(name):
    return next(build() for path, build in catalogue.MODELS.items() if path.stem == name)


@functools.cache
def triangles(name, part=None):
    """Indexed by triangle, corner and axis."""
    meshes = [model(name).objects[part]] if part else model(name).objects.values()
    return np.array([[tuple(face.points[index]) for index in triangle]
                     for mesh in meshes for face in mesh.faces() for triangle in triangulate(face.points)])


@functools.cache
def sides_and_normals(name):
    a, b, c = triangles(name).transpose(1, 0, 2)
    return b - a, c - a, np.cross(b - a, c - a)


def distance(name, origin, direction):
    """To the nearest face that looks towards the ray, so that an inside-out face counts as a hole."""
    first, second, normal = sides_and_normals(name)
    approach = -normal @ direction
    facing = approach > 1e-12
    offset = origin - triangles(name)[facing, 0]
    swept = np.cross(offset, direction)
    u, v, along = ((a * b[facing]).sum(axis=1) / approach[facing]
                   for a, b in ((swept, second), (-swept, first), (offset, normal)))
    return along[(u > -1e-9) & (v > -1e-9) & (u + v < 1 + 1e-9) & (along > 0)].min(initial=math.inf)


def bounds(name, part=None):
    return triangles(name, part).min(axis=(0, 1)), triangles(name, part).max(axis=(0, 1))


def edge_points(name):
    corners = triangles(name)
    return np.concatenate([corners * t + np.roll(corners, 1, axis=1) * (1 - t)
                           for t in np.arange(0, 1, 0.02)]).reshape(-1, 3)


def overlap(first, second):
    """Whether two plane triangles share some area: no edge of either has one triangle on each side of it."""
    for triangle in (first, second):
        for dx, dy in triangle - np.roll(triangle, 1, axis=0):
            a, b = (corners @ (-dy, dx) / math.hypot(dx, dy) for corners in (first, second))
            if min(a.max() - b.min(), b.max() - a.min()) < 1e-4:
                return False
    return True


class EveryModel(unittest.TestCase):
    def test_triangle_budgets(self):
        budgets = {"street": 12000, "office": 10000, "minibaja": 8000, "minibaja_wheel": 1200, "pioneer": 2000,
                   "pioneer_wheel": 1200, "jackal": 4000, "jackal_wheel": 1200, "puck": 900, "puck_wheel": 350,
                   "village": 25000, "town_block": 1000, "crossing": 9000, "airport": 4000, "indoors": 1500,
                   "outdoors": 4500, "walkers": 4500, "school": 600, "figures": 2400, "uno_car": 1000,
                   "mobile_arm": 1500, "camera_rover": 1800, "uno_rover": 2200, "kit_car": 1800, "burger": 2000,
                   "mecanum": 1200, "omni": 1500, **dict.fromkeys(CARS, 900)}
        for path in catalogue.MODELS:
            self.assertLessEqual(len(triangles(path.stem)), budgets[path.stem], path)

    def test_no_triangle_is_degenerate(self):
        for path in catalogue.MODELS:
            self.assertGreater(np.linalg.norm(sides_and_normals(path.stem)[2], axis=1).min(), 1e-7, path)

    def test_no_two_faces_of_a_world_fight_for_the_same_pixels(self):
        for name in ("street", "office", "village", "crossing", *CARS):
            planes = defaultdict(list)
            for triangle, normal in zip(triangles(name), sides_and_normals(name)[2]):
                normal = normal / np.linalg.norm(normal)
                flattened = np.delete(triangle, np.abs(normal).round(3).argmax(), axis=1)
                planes[tuple(np.round([*normal, normal @ triangle[0]], 3))].append(flattened)
            for plane, members in planes.items():
                low, high = np.min(members, axis=1), np.max(members, axis=1)
                near = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low) > 1e-4).all(axis=2)
                for i, j in np.argwhere(np.triu(near, 1)):
                    self.assertFalse(overlap(members[i], members[j]), f"{name}: {plane} at {members[i][0]}")


class Street(unittest.TestCase):
    def height(self, x, y):
        return 2 - distance("street", (x, y, 2), DOWN)

    def test_the_road_is_exactly_level_and_completely_covered(self):
        on_road = (triangles("street")[:, :, 2] == 0).all(axis=1)
        self.assertAlmostEqual(sides_and_normals("street")[2][on_road, 2].sum() / 2, 140 * 10 + 8 * 30)

    def test_nothing_stands_on_or_overhangs_the_road(self):
        x, y, z = triangles("street").reshape(-1, 3).T
        over_road = ((-30 < x) & (x < 110) & (0 < y) & (y < 10)) | ((78 < x) & (x < 86) & (-30 < y) & (y <= 0))
        self.assertEqual(set(z[over_road & (z < 3)]), {0})

    def test_kerbs_are_sharp_and_unbroken(self):
        for x in np.arange(-29.9, 110, 1.3):
            self.assertAlmostEqual(distance("street", (x, 9, 0.149), LEFT), 1)
            if not (62 < x < 66.5 or 78 < x < 86):
                self.assertAlmostEqual(distance("street", (x, 1, 0.149), RIGHT), 1)
                self.assertGreaterEqual(distance("street", (x, 0, 0.151), RIGHT), 0.9)
                self.assertAlmostEqual(self.height(x, -0.001), 0.15)

    def test_the_garage_entrance_is_a_ramp_with_no_kerb(self):
        for x in (62.01, 64, 66.49):
            self.assertAlmostEqual(self.height(x, -0.001), 0, places=3)
            self.assertAlmostEqual(self.height(x, -2.5), 0.15)
            self.assertAlmostEqual(distance("street", (x, 0, 1), RIGHT), 3)

    def test_the_side_street_is_open_to_its_end(self):
        for x in (78.01, 85.99):
            self.assertAlmostEqual(distance("street", (x, 1, 0.1), RIGHT), 31)

    def test_furniture_stands_well_behind_the_kerbs(self):
        for part in ("trees", "furniture"):
            _, y, z = triangles("street", part).reshape(-1, 3).T
            self.assertGreaterEqual(np.abs(y[z < 3] - 5).min(), 5.9)

    def test_buildings_close_every_view(self):
        for angle in np.arange(0.01, math.tau, 0.1):
            for x in (-25, 82, 105):
                self.assertLess(distance("street", (x, 5, 1.5), (math.cos(angle), math.sin(angle), 0)), 150)

    def test_the_sun_reaches_the_parking_strip(self):
        sun, = model("street").lights
        self.assertEqual(sun.name, "sun")
        for x in range(-20, 110, 3):
            self.assertEqual(distance("street", (x, 2.25, 0.01), tuple(sun.at.unit())), math.inf)


class Cars(unittest.TestCase):
    def test_size_and_origin(self):
        for name, (length, width, height) in CARS.items():
            np.testing.assert_allclose(bounds(name), [(-length / 2, -width / 2, 0), (length / 2, width / 2, height)],
                                       atol=1e-6)

    def test_sides_and_ends_are_within_three_centimetres_of_the_bounding_box(self):
        for name, (length, width, _) in CARS.items():
            for z in (0.19, 0.4, 0.6, 0.75):
                for x in np.linspace(0.2 - length / 2, length / 2 - 0.2, 30):
                    self.assertLess(distance(name, (x, width / 2 + 1, z), RIGHT), 1.03)
                    self.assertLess(distance(name, (x, -width / 2 - 1, z), LEFT), 1.03)
                for y in np.linspace(0.2 - width / 2, width / 2 - 0.2, 9):
                    self.assertLess(distance(name, (length / 2 + 1, y, z), BACK), 1.03)
                    self.assertLess(distance(name, (-length / 2 - 1, y, z), AHEAD), 1.03)

    def test_the_underside_is_closed(self):
        for name in CARS:
            self.assertAlmostEqual(distance(name, (0, 0, 0), (0, 0, 1)), 0.18)

    def test_the_paint_can_be_recoloured(self):
        for name in CARS:
            paint, = (material for material in model(name).materials() if material.name == "paint")
            self.assertIsNone(paint.texture)


class Office(unittest.TestCase):
    ROOMS = {"study": (2.6, 3), "open plan": (5.9, 4), "store": (14.5, 4), "kitchen": (17.2, 2.5), "meeting": (5.5, 10),
             "library": (8.2, 9.5), "lab": (11.3, 9.5), "lab annexe": (8.5, 12.2), "lounge": (16.5, 9)}

    def test_size(self):
        np.testing.assert_allclose(bounds("office"), [(0, 0, 0), (20, 14, 2.4)], atol=1e-6)

    def test_the_floor_is_exactly_level_and_complete(self):
        on_floor = (triangles("office")[:, :, 2] == 0).all(axis=1)
        self.assertAlmostEqual(sides_and_normals("office")[2][on_floor, 2].sum() / 2, 20 * 14)

    def test_the_corridor_runs_along_x(self):
        for y in (6.1, 7, 7.9):
            self.assertGreater(distance("office", (2, y, 0.2), AHEAD), 16.5)

    def test_the_outer_walls_are_closed(self):
        for origin in self.ROOMS.values():
            for angle in np.arange(0.01, math.tau, 0.3):
                self.assertLess(distance("office", (*origin, 2.3), (math.cos(angle), math.sin(angle), 0)), 25)

    def test_a_disc_one_metre_wide_can_reach_every_room(self):
        cell = 0.04
        plan = Image.new("L", (round(20 / cell), round(14 / cell)))
        draw, radius = ImageDraw.Draw(plan), 0.5 / cell
        for triangle in triangles("office"):
            if triangle[:, 2].max() > 0 and triangle[:, 2].min() < 0.75:
                corners = [tuple(corner) for corner in np.rint(triangle[:, :2] / cell)]
                for start, end in combinations(corners, 2):
                    draw.line([start, end], fill=1, width=round(2 * radius))
                for x, y in corners:
                    draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill=1)
        ImageDraw.floodfill(plan, (round(2 / cell), round(7 / cell)), 2)
        for room, (x, y) in self.ROOMS.items():
            self.assertEqual(plan.getpixel((round(x / cell), round(y / cell))), 2, room)


class Figures(unittest.TestCase):
    def test_a_figure_is_as_tall_as_the_cylinder_that_it_stands_for(self):
        for part in model("figures").objects:
            low, high = bounds("figures", part)
            np.testing.assert_allclose((low[2], high[2]), (-0.85, 0.85))


class School(unittest.TestCase):
    def test_furniture_is_too_shallow_for_people_to_walk_through(self):
        """A wall is 0.2 thick, and the rooms' places begin 0.1 from its faces."""
        for part, axis in (("hall_wall", 1), ("class_wall", 0), ("gable", 0)):
            self.assertLess(np.abs(triangles("school", part)[:, :, axis]).max(), 0.2, part)


class Robots(unittest.TestCase):
    def assert_sonar_face(self, name, position, yaw_degrees):
        """Looks back at it from a centimetre away, and a little to one side, where a transducer is."""
        facing = np.array([math.cos(math.radians(yaw_degrees)), math.sin(math.radians(yaw_degrees)), 0])
        origin = position + facing * 0.01 + np.cross(facing, DOWN) * 0.012
        self.assertAlmostEqual(distance(name, origin, -facing), 0.01)

    def test_the_minibaja_fills_its_footprint(self):
        low, high = bounds("minibaja")
        np.testing.assert_allclose([*low[:2], *high], (-0.35, -0.7, 1.95, 0.7, 1.45), atol=1e-3)

    def test_the_minibajas_sonars(self):
        for position, yaw in (((1.95, 0, 0.42), 0), ((-0.35, 0, 0.42), 180), ((1.1, -0.7, 0.14), -90),
                              ((1.1, -0.7, 0.55), -90), ((-0.32, -0.7, 0.14), -90)):
            self.assert_sonar_face("minibaja", position, yaw)

    def test_the_minibajas_front_wheels_clear_its_body_at_any_lock(self):
        corners = np.concatenate([triangles("minibaja", part) for part in ("frame", "panels", "lamps", "sonars")])
        points = np.concatenate([corners * t + np.roll(corners, 1, axis=1) * (1 - t) for t in np.arange(0, 1, 0.1)])
        x, y, z = points.reshape(-1, 3).T
        x, y, z = x - 1.6, np.abs(y) - 0.6, z - 0.28
        for angle in np.radians(range(-42, 43, 6)):
            along, axial = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
            self.assertFalse(((np.hypot(along, z) < 0.28) & (np.abs(axial) < 0.1)).any())

    def test_the_uno_cars_sonars(self):
        for position, yaw in (((0.35, 0, 0.07), 0), ((-0.08, 0, 0.07), 180), ((0.19, -0.095, 0.03), -90),
                              ((-0.06, -0.095, 0.03), -90), ((0.19, -0.095, 0.12), -90)):
            self.assert_sonar_face("uno_car", position, yaw)

    def test_small_robots_are_as_large_as_their_bodies(self):
        """Only axles and casters reach further."""
        for (name, part), (low, high) in SMALL_ROBOTS.items():
            drawn_low, drawn_high = bounds(name, part)
            np.testing.assert_allclose((drawn_low[0], drawn_high[0], drawn_high[2]), (low[0], high[0], high[2]),
                                       atol=0.003, err_msg=name)
            np.testing.assert_allclose((drawn_low[1], drawn_high[1]), (low[1], high[1]), atol=0.021, err_msg=name)
            self.assertTrue(-1e-9 <= drawn_low[2] <= low[2], name)

    def test_only_the_axles_touch_the_small_robots_wheels(self):
        for name, axle_x, radius, inner_face in (("camera_rover", 0, 0.04, 0.0875), ("uno_rover", 0, 0.033, 0.057),
                                                 ("kit_car", 0, 0.033, 0.052), ("burger", 0, 0.033, 0.071),
                                                 ("mecanum", 0.125, 0.05, 0.1275)):
            x, y, z = np.abs(edge_points(name)).T
            from_axle = np.hypot(x - axle_x, z - radius)
            self.assertFalse(((0.01 < from_axle) & (from_axle < radius) & (y > inner_face)).any(), name)

    def test_the_small_robots_scanners(self):
        for name, x, beam in (("burger", -0.032, 0.182), ("camera_rover", 0, 0.17),
                              ("mecanum", 0, 0.18), ("omni", 0, 0.165)):
            window = [tuple(point) for face in model(name).objects["laser"].faces() if face.material.name == "window"
                      for point in face.points]
            np.testing.assert_allclose(np.mean(window, axis=0), (x, 0, beam), atol=1e-9, err_msg=name)

    def test_the_uno_rovers_sonars_and_rangers(self):
        for position, yaw in (((0.07, 0.05, 0.065), 45), ((0.08, 0, 0.065), 0), ((0.07, -0.05, 0.065), -45),
                              ((0.02, 0.04, 0.085), 18), ((0.02, -0.04, 0.085), -18)):
            self.assert_sonar_face("uno_rover", position, yaw)

    def test_the_camera_rover_is_out_of_its_cameras_view(self):
        """The lab `camera_line` tilts it by 30 degrees. Half of its view is 35 degrees wide and 28 high."""
        x, y, z = (edge_points("camera_rover") - (0.08, 0, 0.13)).T
        for pitch in np.radians((0, 15, 30)):
            ahead, up = x * np.cos(pitch) - z * np.sin(pitch), x * np.sin(pitch) + z * np.cos(pitch)
            self.assertFalse(((np.abs(y) < 0.71 * ahead) & (np.abs(up) < 0.54 * ahead)).any())

    def test_the_mobile_arms_mast_is_behind_its_camera(self):
        points = triangles("mobile_arm", "base").reshape(-1, 3)
        view = (math.cos(math.radians(25)), 0, -math.sin(math.radians(25)))
        self.assertLess(((points[points[:, 2] > 0.3] - (-0.08, 0.085, 0.41)) @ view).max(), 0)

    def test_the_pioneers_size(self):
        low, high = bounds("pioneer")
        np.testing.assert_array_less((-0.2601, -0.19), low[:2])
        np.testing.assert_array_less(high, (0.18, 0.19, 0.38))
        self.assertAlmostEqual(low[2], 0)
        self.assertLessEqual(np.abs(triangles("pioneer", "laser") - (0.06, 0, 0.31)).max(), 0.07 + 1e-9)

    def test_the_pioneers_sonars(self):
        for x, y, yaw in ((0.069, 0.136, 90), (0.114, 0.119, 50), (0.148, 0.078, 30), (0.166, 0.027, 10),
                          (-0.157, 0.136, 90), (-0.203, 0.119, 130), (-0.237, 0.078, 150), (-0.255, 0.027, 170)):
            for side in (1, -1):
                self.assert_sonar_face("pioneer", (x, side * y, 0.21), side * yaw)

    def test_the_jackals_size(self):
        low, high = bounds("jackal")
        np.testing.assert_array_less(np.abs([low[:2], high[:2]]).max(axis=0), (0.229, 0.208))
        np.testing.assert_allclose((low[2], high[2]), (0.0635, 0.3175))

    def test_the_jackals_chassis_fills_its_box(self):
        for origin, direction, half_size in (((1, 0, 0.15), BACK, 0.21), ((-1, 0, 0.15), AHEAD, 0.21),
                                             ((0, 1, 0.1), RIGHT, 0.155), ((0, -1, 0.1), LEFT, 0.155),
                                             ((0, 0, 1), DOWN, 0.2475)):
            self.assertAlmostEqual(distance("jackal", origin, direction), 1 - half_size)

    def test_the_jackals_scanner_and_gps(self):
        np.testing.assert_allclose(bounds("jackal", "laser"), [(0.03, -0.025, 0.2475), (0.08, 0.025, 0.3175)])
        np.testing.assert_allclose(bounds("jackal", "gps"), [(-0.206, 0.1, 0.2475), (-0.154, 0.152, 0.265)])
        heights = [point.z for face in model("jackal").objects["laser"].faces() if face.material.name == "window"
                   for point in face.points]
        self.assertAlmostEqual((min(heights) + max(heights)) / 2, 0.295)

    def test_only_the_axles_touch_the_jackals_wheels(self):
        x, y, z = np.abs(edge_points("jackal")).T
        from_axle = np.hypot(x - 0.131, z - 0.098)
        self.assertFalse(((0.012 < from_axle) & (from_axle < 0.1) & (y > 0.1678)).any())

    def test_the_pucks_size(self):
        x, y, z = triangles("puck").reshape(-1, 3).T
        np.testing.assert_allclose((np.hypot(x, y).max(), z.min(), z.max()), (0.037, 0.003, 0.05))

    def test_the_puck_is_round(self):
        for bearing in np.arange(0, math.tau, 0.1):
            facing = np.array([math.cos(bearing), math.sin(bearing), 0])
            self.assertAlmostEqual(distance("puck", facing + (0, 0, 0.043), -facing), 1 - 0.037, delta=3e-4)

    def test_the_pucks_infrared_sensors(self):
        for bearing in np.radians((17, 49, 90, 150, -17, -49, -90, -150)):
            facing = np.array([math.cos(bearing), math.sin(bearing), 0])
            self.assertAlmostEqual(distance("puck", facing + (0, 0, 0.033), -facing), 1 - 0.037)

    def test_the_pucks_wheels_turn_freely_in_open_cut_outs(self):
        x, y, z = np.abs(edge_points("puck")).T
        self.assertFalse(((np.hypot(x, z - 0.0205) < 0.0205) & (np.abs(y - 0.0265) < 0.002)).any())
        for side, inwards in ((1, RIGHT), (-1, LEFT)):
            for x in (-0.015, 0, 0.015):
                self.assertAlmostEqual(distance("puck", (x, side, 0.0205), inwards), 1 - 0.0235)

    def test_the_pucks_arrow_points_forwards(self):
        arrow = [point for face in model("puck").objects["board"].faces() if face.material.name == "white"
                 for point in face.points]
        self.assertGreater(min(point.x for point in arrow), 0)
        self.assertEqual(max(arrow, key=lambda point: point.x).y, 0)

    def test_robots_can_be_recoloured(self):
        for name in ("jackal", "puck", *(name for name, _ in SMALL_ROBOTS)):
            paint, = (material for material in model(name).materials() if material.name == "paint")
            self.assertIsNone(paint.texture)

    def test_robots_have_no_part_inside_out(self):
        for name in ("jackal", "jackal_wheel", "puck", "puck_wheel", *(name for name, _ in SMALL_ROBOTS)):
            for part in model(name).objects:
                self.assertGreater(np.linalg.det(triangles(name, part)).sum(), 0, f"{name}: {part}")

    def test_wheels_are_true_to_size_and_alike_from_both_sides(self):
        for name, radius, width in (("minibaja_wheel", 0.28, 0.2), ("pioneer_wheel", 0.0975, 0.05),
                                    ("jackal_wheel", 0.098, 0.04), ("puck_wheel", 0.0205, 0.004)):
            points = triangles(name).reshape(-1, 3)
            self.assertAlmostEqual(np.hypot(points[:, 0], points[:, 2]).max(), radius)
            self.assertAlmostEqual(points[:, 1].max(), width / 2)
            self.assertEqual(set(map(tuple, points.round(5))), set(map(tuple, (points * (1, -1, 1)).round(5))))
