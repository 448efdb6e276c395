"""Boards that the library does not fit."""
import subprocess
import unittest
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "sdk/firmware/SimRob"


class Boards(unittest.TestCase):
    def test_a_build_for_another_board_stops_and_says_why(self):
        for chip in ("atmega2560", "atmega32u4"):
            build = subprocess.run(["avr-gcc", f"-mmcu={chip}", "-E", "-x", "c++", "-I", LIBRARY / "src",
                                    LIBRARY / "examples/Rover/Rover.ino"], capture_output=True, text=True)
            self.assertNotEqual(build.returncode, 0)
            self.assertIn("needs an Uno or a Nano", build.stderr)
