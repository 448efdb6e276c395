"""The bundled assignments, and the commands with which a lecturer makes and checks another."""
import re
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from program import SANITIZED, ProgramTest

ASSIGNMENTS = Path(__file__).resolve().parents[2] / "assignments"
NAMES = sorted(path.parent.name for path in ASSIGNMENTS.glob("*/assignment.yaml"))


class Course(ProgramTest):
    @unittest.skipIf(SANITIZED, "it would take too long")
    def test_each_marks_right_half_right_and_idle_work_as_such(self):
        self.assertGreaterEqual(len(NAMES), 12)
        for name in NAMES:
            with self.subTest(name):
                marks = self.json("check", name, "--seeds", "501", "--out", name)["marks"]
                points = {mark["role"]: mark["points"] for mark in marks}
                self.assertEqual((points["reference"], points["starter"], points["idle"]), (100, 0, 0))
                self.assertTrue(10 < points["partial"] < 95, points)
                ElementTree.parse(self.folder / name / "feedback/starter_py/run.svg")

    def test_each_hand_out_has_its_picture_and_the_points_of_its_rubric(self):
        for name in NAMES:
            text = (ASSIGNMENTS / name / "README.md").read_text()
            self.assertTrue((ASSIGNMENTS / name / re.search(r"!\[.+\]\((.+)\)", text)[1]).is_file())
            self.assertEqual(re.findall(r"(?m)^\| (\d+) \|", text),
                             re.findall(r"points: (\d+)", (ASSIGNMENTS / name / "assignment.yaml").read_text()))

    def test_each_students_copy_runs_as_its_hand_out_says(self):
        for name in NAMES:
            self.simrob("new", name, "--from", name)
            scenario = re.search(r"simrob run (\S+)", self.read(f"{name}/README.md"))[1]
            result = self.json("run", f"{name}/{scenario}", "--controller", f"{name}/controller.py", "--duration", "1",
                               status=1)
            self.assertEqual(result["outcome"], "failure")

    def test_a_forbidden_part_earns_nothing(self):
        cheats = (self.write("imports.py", "from simrob.parts import planner\n"
                             + (ASSIGNMENTS / "path_planning/starter.py").read_text()),
                  self.write("includes.cpp", "#include <simrob/navigation/a_star.hpp>\nSIMROB_CONTROLLER(A, \"\")"))
        self.simrob("grade", "path_planning", *cheats, "--seeds", "1")
        for name in ("imports", "includes"):
            self.assertRegex(self.read(f"marks/feedback/{name}/feedback.txt"), "forbids.*planner")


class OwnAssignment(ProgramTest):
    def setUp(self):
        super().setUp()
        self.simrob("new", "lab", "--assignment")

    def edit(self, name, old, new):
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new))

    def complaints(self):
        return {mark["role"]: mark["complaint"] for mark in self.json("check", "lab", "--seeds", "1", status=1)["marks"]
                if mark["complaint"]}

    def test_check_finds_a_rubric_that_is_too_hard(self):
        self.edit("lab/assignment.yaml", "full: 22", "full: 5")
        self.assertEqual(list(self.complaints()), ["reference"])

    def test_check_finds_a_judge_that_passes_anything(self):
        self.edit("lab/judge.py", "x >= finish", "x > -1")
        self.assertEqual(set(self.complaints()), {"partial", "starter", "idle"})

    def test_a_judges_error_costs_no_student_a_mark(self):
        self.edit("lab/judge.py", "has_crossed = True", "has_crossed = Ture")  # only a good solution gets this far
        shutil.copy(self.folder / "lab/solutions/reference.py", self.folder / "ann.py")
        mark, = self.json("grade", "lab", "ann.py", "--seeds", "1")["marks"]
        self.assertEqual((mark["status"], mark["points"]), ("needs_lecturer", None))
        self.assertRegex(mark["note"], "judge.py.*Ture")
        self.edit("lab/judge.py", "Ture", "True")
        self.assertEqual(self.json("grade", "lab", "ann.py", "--seeds", "1")["marks"][0]["points"], 100)

    def test_a_folder_with_a_bundled_name_is_not_passed_over(self):
        shutil.copytree(self.folder / "lab", self.folder / "maze")
        self.assertIn("./maze", self.simrob("check", "maze", status=2).stderr)

    def test_a_students_copy_that_could_not_run_is_refused(self):
        (self.folder / "lab/judge.py").rename(self.folder / "lab/solution_judge.py")
        self.edit("lab/road.yaml", "judge.py", "solution_judge.py")
        self.assertRegex(self.simrob("new", "copy", "--from", "lab", status=2).stderr, "solution_judge.py.*rename")
        (self.folder / "lab/solution_judge.py").rename(self.folder / "judge.py")
        self.edit("lab/road.yaml", "solution_judge.py", "../judge.py")
        self.assertRegex(self.simrob("new", "copy", "--from", "lab", status=2).stderr, "judge.py.*outside")
        self.assertFalse((self.folder / "copy").exists())

    def test_a_students_copy_has_no_solutions(self):
        self.write("lab/Reference.cpp", "")
        self.simrob("new", "copy", "--from", "lab")
        self.assertEqual({path.name for path in (self.folder / "copy").iterdir()},
                         {".simrob", "README.md", "assignment.yaml", "controller.py", "judge.py", "road.yaml"})
