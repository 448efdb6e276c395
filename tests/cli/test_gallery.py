"""Everything that is bundled has its picture, and its entry in the gallery."""
from pathlib import Path

from PIL import Image
from program import ProgramTest

ROOT = Path(__file__).resolve().parents[2]


class Gallery(ProgramTest):
    def test_each_scenario_and_assignment_has_a_small_picture_and_a_current_entry(self):
        bundled = self.json("list")
        rows = (ROOT / "docs/gallery.md").read_text().splitlines()
        for kind, folder in (("scenarios", "worlds/pictures"), ("assignments", "worlds/pictures/assignments")):
            self.assertCountEqual([path.name for path in (ROOT / folder).glob("*.jpg")],
                                  [f"{item['name']}.jpg" for item in bundled[kind]], "run ./dev gallery")
            for item in bundled[kind]:
                picture = f"{folder}/{item['name']}.jpg"
                with self.subTest(picture), Image.open(ROOT / picture) as image:
                    self.assertEqual((image.format, image.size), ("JPEG", (480, 270)))
                    self.assertLessEqual((ROOT / picture).stat().st_size, 30_000)
                    self.assertTrue(any(f"(../{picture})" in row and item["summary"] in row for row in rows),
                                    f"its entry is missing or out of date; run ./dev gallery {item['name']}")
