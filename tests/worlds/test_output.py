"""The command, and that the committed files are what it writes."""

import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[2]
FOLDERS = ("worlds/meshes", "robots/meshes")
STALE = "differs from what `python3 -m worlds.generator` writes"

MAIN, EDITOR, OBJECT, TRIANGLE_MESH, VERTICES, UVS = 0x4D4D, 0x3D3D, 0x4000, 0x4100, 0x4110, 0x4140


def generate(root):
    return subprocess.run([sys.executable, "-m", "worlds.generator", "--out", root], cwd=CHECKOUT, text=True,
                          capture_output=True)


def outputs(root, pattern="*"):
    return sorted(path.relative_to(root) for folder in FOLDERS for path in (root / folder).glob(pattern))


def leaves(data):
    """The ids and contents of a 3DS file's chunks, going only as deep as the vertex and UV lists."""
    while data:
        identifier, length = struct.unpack_from("<HI", data)
        body, data = data[6:length], data[length:]
        if identifier == OBJECT:
            name, body = body.split(b"\0", 1)
            yield identifier, name
        if identifier in (MAIN, EDITOR, OBJECT, TRIANGLE_MESH):
            yield from leaves(body)
        else:
            yield identifier, body


class CommittedFiles(unittest.TestCase):
    """Compared within a tolerance, because maths and drawing libraries round differently between versions."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.fresh = Path(folder.name)
        generate(cls.fresh).check_returncode()

    def test_none_is_missing_or_left_over(self):
        self.assertEqual(outputs(CHECKOUT), outputs(self.fresh))

    def test_meshes_are_current(self):
        for path in outputs(self.fresh, "*.3ds"):
            committed, fresh = (list(leaves((root / path).read_bytes())) for root in (CHECKOUT, self.fresh))
            self.assertEqual([(identifier, len(body)) for identifier, body in committed],
                             [(identifier, len(body)) for identifier, body in fresh], f"{path} {STALE}")
            for (identifier, old), (_, new) in zip(committed, fresh):
                if identifier in (VERTICES, UVS):
                    np.testing.assert_allclose(np.frombuffer(old[2:], "<f4"), np.frombuffer(new[2:], "<f4"),
                                               atol=1e-4, err_msg=f"{path} {STALE}")
                else:
                    self.assertTrue(old == new, f"{path} {STALE}")

    def test_textures_are_current(self):
        for path in outputs(self.fresh, "*.png"):
            with Image.open(CHECKOUT / path) as committed, Image.open(self.fresh / path) as fresh:
                self.assertEqual(committed.size, fresh.size, f"{path} {STALE}")
                difference = np.abs(np.asarray(committed, dtype=int) - np.asarray(fresh, dtype=int))
            self.assertLess(difference.mean(), 0.5, f"{path} {STALE}")

    def test_they_stay_small(self):
        self.assertLess(sum((CHECKOUT / path).stat().st_size for path in outputs(CHECKOUT)), 3_300_000)


class Command(unittest.TestCase):
    def test_a_root_that_cannot_be_written_is_reported_without_a_traceback(self):
        with tempfile.NamedTemporaryFile() as not_a_folder:
            result = generate(not_a_folder.name)
        self.assertEqual(result.returncode, 4)
        self.assertTrue(result.stderr.startswith(f"cannot write under {not_a_folder.name}"), result.stderr)
