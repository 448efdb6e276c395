"""Plugins that are already built must keep working. first_release/ holds the first header, and never changes."""
import re
import shutil
import unittest
from pathlib import Path

from user import ROOT, SIMROB, WARNINGS, UserTest

HERE = Path(__file__).resolve().parent
FIRST = HERE / "first_release"
CURRENT = ROOT / "sdk/include"


def header(include):
    return (include / "simrob/controller.h").read_text()


def structs(source):
    """For each struct, its fields in order, as pairs of a name and a declaration."""
    found = {}
    for name, body in re.findall(r"struct (\w+) \{(.*?)\}", re.sub(r"/\*.*?\*/", "", source, flags=re.S), re.S):
        fields = found[name] = []
        for declaration in (" ".join(text.split()) for text in body.split(";")[:-1]):
            if function := re.search(r"\(\*(\w+)\)", declaration):
                fields.append((function[1], declaration))
            else:
                kind, names = re.fullmatch(r"(.*?) (\w+(?:, \w+)*)", declaration).groups()
                fields += [(field, f"{kind} {field}") for field in names.split(", ")]
    return found


def constants(source):
    return dict(re.findall(r"#define (SIMROB_\w+) (\d+)", source))


class Abi(UserTest):
    def layout(self, include):
        """The offset and size of each of the first release's fields, as the compiler lays them out."""
        lines = [f'printf("{struct}.{field} %zu %zu\\n", offsetof({struct}, {field}), sizeof((({struct}*)0)->{field}));'
                 for struct, fields in structs(header(FIRST)).items() for field, _ in fields]
        includes = [f"#include <{name}>" for name in ("simrob/controller.h", "stddef.h", "stdio.h")]
        (self.folder / "layout.c").write_text("\n".join([*includes, "int main(void) {", *lines, "}"]))
        self.call("cc", "-I", include, "layout.c", "-o", "layout")
        return self.call("./layout").stdout.splitlines()

    def test_structs_only_grow_at_their_ends(self):
        first, current = structs(header(FIRST)), structs(header(CURRENT))
        self.assertEqual(len(first), 15)
        for name, fields in first.items():
            self.assertEqual(current[name][:len(fields)], fields, name)
        self.assertEqual(self.layout(CURRENT), self.layout(FIRST))

    def test_constants_keep_their_values(self):
        self.assertLessEqual(constants(header(FIRST)).items(), constants(header(CURRENT)).items())

    def test_the_reference_states_every_field_and_constant(self):
        reference = (ROOT / "docs/sdk.md").read_text()
        self.assertEqual(structs("\n".join(re.findall(r"```c\n(.*?)```", reference, re.S))), structs(header(CURRENT)))
        self.assertEqual(dict(re.findall(r"`(SIMROB_\w+)` = (\d+)", reference)), constants(header(CURRENT)))

    def assert_stops_before_a_wall(self, plugin):
        (self.folder / "wall.yaml").write_text(
            "world: {objects: [{box: [0.2, 4, 1], at: [3.1, 0, 0.5]}]}\nrobots: [{model: pioneer}]\nduration: 20\n")
        robot = self.json(SIMROB, "run", "wall.yaml", "--controller", plugin, "--param", "gap=80cm")["robots"][0]
        self.assertEqual((robot["outcome"], robot["state"], robot["contacts"]), ("done", "arrived", 0))
        self.assertAlmostEqual(robot["readings"]["scan"][90], 0.8, delta=0.15)

    def test_a_plugin_built_against_the_first_header_runs(self):
        self.call("cc", "-std=c99", "-shared", "-fPIC", *WARNINGS, "-I", FIRST, FIRST / "approach.c", "-o", "old.so")
        self.assert_stops_before_a_wall("old.so")

    @unittest.skipUnless(shutil.which("rustc"), "needs rustc")
    def test_a_rust_plugin_runs(self):
        self.call("rustc", "--edition=2021", "--crate-type=cdylib", "-Dwarnings", "-Cpanic=abort",
                  HERE / "approach.rs", "-o", "rust.so")
        self.assert_stops_before_a_wall("rust.so")
