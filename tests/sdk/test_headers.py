import subprocess
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "sdk/include"


class Headers(unittest.TestCase):
    def assert_compiles(self, header, compiler, language, standard):
        finished = subprocess.run([compiler, "-x", language, f"-std={standard}", "-fsyntax-only", "-I", INCLUDE,
                                   "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", "-"],
                                  input=f"#include <simrob/{header}>\n", capture_output=True, text=True)
        self.assertEqual(finished.returncode, 0, finished.stderr)

    def test_the_c_header_is_valid_c99_and_cpp11_to_20(self):
        self.assert_compiles("controller.h", "cc", "c", "c99")
        for standard in ("c++11", "c++14", "c++17", "c++20"):
            self.assert_compiles("controller.h", "c++", "c++", standard)

    def test_each_cpp_header_stands_alone_in_cpp17(self):
        for header in ("controller.hpp", "helpers/limits.hpp", "helpers/obstacles.hpp", "helpers/pilot.hpp"):
            self.assert_compiles(header, "c++", "c++", "c++17")
