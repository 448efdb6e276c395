"""The build refuses an include that breaks the order of the layers, or that only one operating system has."""
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "cmake/CheckIncludes.cmake"


class Includes(unittest.TestCase):
    def refusal(self, file, *headers):
        """What the script says of a file in a folder that may use core/model, or None if it passes."""
        folder = Path(file).parent
        with tempfile.TemporaryDirectory() as root:
            (root / folder).mkdir(parents=True)
            Path(root, file).write_text("".join(f"#include {header}\n" for header in headers))
            check = subprocess.run(["cmake", f"-DROOT={root}", f"-DFOLDERS={folder}", f"-DALLOWED={folder};core/model",
                                    "-P", SCRIPT], capture_output=True, text=True)
        return " ".join(check.stderr.split()) if check.returncode != 0 else None

    def test_earlier_layers_and_portable_libraries_pass(self):
        self.assertIsNone(self.refusal("io/files/a.cpp", '"io/files/a.hpp"', '"core/model/errors.hpp"', "<cstdio>",
                                       "<system_error>", "<fmt/format.h>", "<boost/asio/io_context.hpp>"))

    def test_a_later_layer_is_refused(self):
        self.assertRegex(self.refusal("io/files/a.cpp", '"runtime/platform/descriptor.hpp"'),
                         "io/files/a.cpp: .* io/files does not use runtime/platform")

    def test_only_the_platforms_sources_may_include_the_systems_headers(self):
        for header in ["<unistd.h>", '"unistd.h"', "<sys/stat.h>", "<linux/fcntl.h>", "<csignal>",
                       "<boost/process.hpp>"]:
            with self.subTest(header):
                self.assertIsNone(self.refusal("runtime/platform/worker/a.cpp", header))
                for file in ["runtime/control/worker/main.cpp", "runtime/platform/a.hpp"]:
                    self.assertIn(f"{file}: #include {header}: this is a header of the operating system",
                                  self.refusal(file, header))
