"""--view and --no-panels."""
import subprocess
import tempfile
import unittest
from pathlib import Path

from desk import SIMROB
from PIL import Image

WORLD = "{robots: [], world: {objects: [{sphere: 0.5, at: [3, 4, 5], colour: red}]}, duration: 0.1}"


class ViewOptions(unittest.TestCase):
    def test_the_target_is_in_the_middle_of_a_picture_without_panels(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "ball.yaml").write_text(WORLD)
            subprocess.run([SIMROB, "run", "ball.yaml", "--view=-2,4,5:3,4,5", "--no-panels", "--size", "320x200",
                            "--screenshot", "ball.png"], cwd=folder, check=True, capture_output=True, timeout=60)
            with Image.open(Path(folder, "ball.png")) as image:
                pixels = image.convert("RGB").getdata()
                ball = [(i % 320, i // 320) for i, (red, green, _) in enumerate(pixels) if red > 1.5 * green]
        # The picture is 42 degrees high, so a radius of 0.5 m at 5 m is 26 pixels.
        for axis, middle in enumerate((160, 100)):
            self.assertAlmostEqual(min(pixel[axis] for pixel in ball), middle - 26, delta=2)
            self.assertAlmostEqual(max(pixel[axis] for pixel in ball), middle + 26, delta=2)

    def test_a_wrong_view_is_refused(self):
        for options, cause in ((["1,2,3"], "as in 5,-5,3:0,0,0"), (["1,2,3:1,2,3"], "the same"),
                               (["1,2,3:1,2,x"], "--view"), (["1,2,3:0,0,0", "--camera", "top"], "leave out")):
            finished = subprocess.run([SIMROB, "run", "line", "--view", *options], capture_output=True, text=True,
                                      timeout=60)
            self.assertEqual(finished.returncode, 2)
            self.assertIn(cause, finished.stderr)
