"""docs/python.md must name all of the controller API, with the right arguments, and nothing else.

The package is parsed and not imported, since that also finds the attributes which `__init__` sets.
"""
import ast
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "sdk/python/simrob"
PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")
ON_OTHER_PAGES = {"Picture", "SavedState", "Simulation"}
ENUMS = {"Sign", "Status"}


def parse(file):
    return ast.parse(file.read_text(encoding="utf-8")).body


def definitions(nodes):
    return {node.name: node for node in nodes if isinstance(node, (ast.ClassDef, ast.FunctionDef))}


def members(class_node):
    """By name: a method's node, or None for an attribute."""
    found = {node.attr: None for node in ast.walk(class_node) if isinstance(node, ast.Attribute)
             and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"}
    for node in class_node.body:
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            found[(node.target if isinstance(node, ast.AnnAssign) else node.targets[0]).id] = None
    return found | {name: None if node.decorator_list else node for name, node in definitions(class_node.body).items()}


def public_names():
    """As the page writes them, each with its node if it can be called. A member follows its class's name in snake case.
    """
    defined = definitions(node for file in PACKAGE.glob("_*.py") for node in parse(file))
    exported = [alias.asname or alias.name for node in ast.walk(ast.Module(parse(PACKAGE / "__init__.py"), []))
                if isinstance(node, ast.ImportFrom) and node.level == 1 for alias in node.names]
    names = {f"simrob.{name}": None if name in ON_OTHER_PAGES else defined.get(name) for name in exported}
    for file in PACKAGE.glob("parts/[!_]*.py"):
        names[f"parts.{file.stem}"] = None
        names |= {f"parts.{file.stem}.{name}": node for name, node in definitions(parse(file)).items()}
    for node in [node for node in names.values() if isinstance(node, ast.ClassDef)]:
        owner = node.name if node.name in ENUMS else re.sub(r"\B(?=[A-Z])", "_", node.name).lower()
        names |= {f"{owner}.{name}": member for name, member in members(node).items()}
    return {name: node for name, node in names.items() if "._" not in name}


def signature(node):
    """Without types, as in "name, beam=0"."""
    if isinstance(node, ast.ClassDef):
        if constructor := definitions(node.body).get("__init__"):
            return signature(constructor)
        return ", ".join(field.target.id + (f"={ast.unparse(field.value)}" if field.value else "")
                         for field in node.body if isinstance(field, ast.AnnAssign) and field.target.id[0] != "_")
    for argument in ast.walk(node.args):
        argument.annotation = None
    return re.sub(r"^self(, )?", "", ast.unparse(node.args))


class PythonReference(unittest.TestCase):
    def setUp(self):
        self.names = public_names()
        prose = re.sub(r"^```.*?^```", "", PAGE, flags=re.MULTILINE | re.DOTALL)
        self.quoted = {text.replace('"', "'") for text in re.findall(r"`([^`]+)`", prose)}
        owners = "|".join({name.partition(".")[0] for name in self.names})
        self.named = {name for text in self.quoted for name in re.findall(rf"(?<![\w.])(?:{owners})(?:\.\w+)+", text)}

    def test_it_finds_each_sort_of_name(self):
        self.assertLessEqual({"simrob.turn", "simrob.Grid", "robot.seed", "robot.width", "sensor.rate", "Sign.RED",
                              "parts.grid.cast_rays", "particle_filter.weigh"}, self.names.keys())

    def test_every_public_name_is_on_the_page(self):
        self.assertEqual(self.names.keys() - self.named, set())

    def test_every_name_on_the_page_exists(self):
        self.assertEqual(self.named - self.names.keys(), set())

    def test_arguments_and_defaults_are_those_of_the_code(self):
        made_by_users = {"Drawing", "Grid", "Localiser", "Param", "ParticleFilter", "PosePlanner"}
        calls = {f"{name}({signature(node)})" for name, node in self.names.items()
                 if isinstance(node, ast.FunctionDef) or name.rpartition(".")[2] in made_by_users}
        self.assertEqual(calls - self.quoted, set())
