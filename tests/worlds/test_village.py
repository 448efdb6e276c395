"""The places that the village's people rely on, and that they can walk to all of them."""

import re
import unittest
from collections import Counter
from itertools import combinations

import numpy as np
from PIL import Image, ImageDraw

from worlds.generator.village.village import village

CELL = 0.2
CORNER = np.array((-95, -65))
DESTINATIONS = {"house": 150, "school": 1, "church": 2, "gym": 1, "shop": 3, "plant": 1, "park": 1, "alley": 2}


def kind(name):
    return re.sub(r"^@|\d+$", "", name)


def cells(points):
    return [tuple(map(int, cell)) for cell in np.rint((np.array(points)[:, :2] - CORNER) / CELL)]


class Village(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.objects = village().objects
        corners = {name: np.array([tuple(point.snapped())[:2] for point in mesh.points()])
                   for name, mesh in cls.objects.items() if name.startswith("@")}
        cls.places = {name: np.array([points.min(axis=0), points.max(axis=0)]) for name, points in corners.items()}

    def contains(self, outer, inner):
        (low, high), (inner_low, inner_high) = self.places[outer], self.places[inner]
        return outer != inner and (low <= inner_low).all() and (inner_high <= high).all()

    def test_names(self):
        self.assertLessEqual(max(map(len, self.objects)), 12)
        counts = Counter(map(kind, self.places))
        self.assertEqual({name: counts[name] for name in DESTINATIONS}, DESTINATIONS)

    def test_each_place_is_nested_in_the_right_kind(self):
        parents = {"block": "village", "street": "village", "road": "street", "pavement": "street", "crossing": "road",
                   **dict.fromkeys(DESTINATIONS, "block")}
        for name in self.places.keys() - {"@village"}:
            parent = min((other for other in self.places if self.contains(other, name)),
                         key=lambda other: np.diff(self.places[other], axis=0).prod())
            self.assertEqual(kind(parent), parents[kind(name)], name)

    def test_places_overlap_only_by_nesting(self):
        for (first, a), (second, b) in combinations(self.places.items(), 2):
            if (np.minimum(a[1], b[1]) > np.maximum(a[0], b[0])).all():
                self.assertTrue(self.contains(first, second) or self.contains(second, first), (first, second))

    def test_someone_80_centimetres_wide_can_reach_every_place_without_jaywalking(self):
        plan = Image.new("L", cells([-CORNER])[0])
        draw = ImageDraw.Draw(plan)
        for surface, blocked in (("road", 1), ("crossing", 0)):
            for name, bounds in self.places.items():
                if kind(name) == surface:
                    draw.rectangle(cells(bounds), fill=blocked)
        for face in (face for mesh in self.objects.values() for face in mesh.faces()):
            heights = [point.z for point in face.points]
            if max(heights) > 0.12 and min(heights) < 2.1:
                outline = cells([tuple(point) for point in face.points])
                draw.line([*outline, outline[0]], fill=1, width=round(0.8 / CELL) + 1)
        ImageDraw.floodfill(plan, cells([(0, 4)])[0], 2)
        for name, (low, high) in self.places.items():
            if kind(name) in (*DESTINATIONS, "pavement", "crossing"):
                spot = low + (high - low) * (0.5, 0.3 if name == "@park" else 0.5)  # clear of the fountain
                self.assertEqual(plan.getpixel(cells([spot])[0]), 2, name)
