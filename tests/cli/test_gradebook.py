"""Marks that add up over several runs of `grade`, and what the platforms import."""
import codecs
import csv
import io
import os
import shutil
import signal

from program import INTERRUPTED, SEPARATOR, SO, wait_until
from test_grade import ASSIGNMENT, PLUGINS, GradeTest, classroom

DRIVES = "import simrob\ndef step(robot):\n    simrob.Send_Command(robot, simrob.turn(1, 0))\n"
STANDS = DRIVES.replace("turn(1", "turn(0")
NEAR = "scenarios: [{name: near, file: near.yaml}]\nprivate_seed_count: 2\ntitle: Lab 1\n" \
       "rubric: [{name: arrives, points: 7.5, measure: success_rate}]\n"


class GradebookTest(GradeTest):
    def grade(self, *arguments, status=0):
        return self.simrob("grade", self.assignment(self.rubric), *arguments, status=status)

    def setUp(self):
        super().setUp()
        self.rubric = NEAR

    def sheet(self, *columns, name="marks/marks.csv"):
        self.assertTrue((self.folder / name).read_bytes().startswith(codecs.BOM_UTF8))
        return [tuple(row[column] for column in columns) for row in classroom.read_sheet(self.folder / name)]


class Gradebook(GradebookTest):
    def test_late_work_is_added_on_the_same_seeds_and_new_work_replaces_old(self):
        self.grade(self.write("in/ana.py", DRIVES), self.write("in/bo.py", STANDS))
        seeds = self.read("marks/seeds.txt")
        self.grade(self.write("in/cy.py", STANDS + "# late"))
        self.grade(self.write("in/bo.py", DRIVES + "# mended"))
        self.assertIn("has a mark already", self.grade(self.write("late/ana.py", STANDS)).stderr)
        self.assertEqual(self.sheet("name", "points"), [("ana", "7.5"), ("bo", "7.5"), ("cy", "0"), ("late-ana", "0")])
        self.assertEqual(self.read("marks/seeds.txt"), seeds)

    def test_marks_under_another_rubric_are_never_mixed_in(self):
        self.grade(self.write("ana.py", DRIVES), self.write("bo.py", STANDS))
        for change in ("7.5", "8"), ("title", "limits: {step_time: 2}\ntitle"):
            self.rubric = NEAR.replace(*change)
            self.assertIn("another rubric", self.grade("ana.py", status=2).stderr)
        self.rubric = NEAR
        self.assertIn("private seeds", self.grade("ana.py", "--practice", status=2).stderr)
        self.rubric = NEAR.replace("7.5", "8")
        self.assertIn(f"earlier{SEPARATOR}1", self.grade("ana.py", "bo.py").stderr)
        self.assertEqual(self.sheet("points"), [("8",), ("0",)])
        self.assertEqual(self.sheet("points", name="marks/earlier/1/marks.csv"), [("7.5",), ("0",)])

    def test_a_stopped_marking_keeps_its_marks_and_leaves_no_process(self):
        waits = self.write("waits.py", "import simrob, time\nwhile True: time.sleep(1)\n" + DRIVES)
        self.rubric = NEAR + "limits: {step_time: 60}"
        for stop in (signal.SIGINT, signal.SIGKILL):
            first = self.write(f"{stop.name}.py", DRIVES)
            grader = self.start("grade", self.assignment(self.rubric), first, waits, "-j", "1")
            wait_until(lambda: "[1/2]" in self.read("err") and self.processes())
            self.assertIn("another run", self.grade(first, status=2).stderr)
            grader.send_signal(stop)
            self.assertEqual(grader.wait(20), INTERRUPTED if stop == signal.SIGINT else -stop)
            wait_until(lambda: not self.processes())
            self.assertIn((stop.name, "7.5"), self.sheet("name", "points"))
            self.assertIn("as marked before", self.grade(first).stderr)
        for left in self.scratch.iterdir():  # a kill leaves its scratch folder
            shutil.rmtree(left)

    def test_practice_is_marked_afresh_since_a_busy_computer_may_have_spoilt_the_last_mark(self):
        spoilt = str(self.folder / "spoilt")
        mine = self.write("mine.py", f"import os\nassert not os.path.exists({spoilt!r}), 'a\\r\\nb'\n{DRIVES}")
        practise = (mine, "--practice", "--no-sandbox")
        self.write("spoilt", "")
        self.grade(*practise)
        self.assertEqual(self.sheet("points"), [("0",)])
        self.assertIn("AssertionError: a\nb", self.feedback("mine"))
        (self.folder / "spoilt").unlink()
        self.grade(*practise)
        self.assertEqual(self.sheet("points"), [("7.5",)])

    def processes(self):
        """Those that work in this test's scratch folder."""
        found = []
        for number in filter(str.isdigit, os.listdir("/proc")):
            try:
                found += [number] * os.readlink(f"/proc/{number}/cwd").startswith(str(self.scratch))
            except OSError:
                continue
        return found

    def test_the_lecturer_settles_what_is_unclear_once(self):
        self.write("ana/one.py", STANDS)
        self.write("ana/two.py", DRIVES)
        self.assertIn("ana needs the lecturer: it holds several controllers (one.py, two.py). To fix this, grade "
                      "again with --run ana=FILE", self.grade("ana").stderr.replace("'", ""))
        self.assertEqual(self.sheet("status", "points", "arrives"), [("needs_lecturer", "", "")])
        self.assertIn("did you mean ana", self.grade("ana", "--run", "anna=two.py", status=2).stderr)
        self.grade("ana", "--run", "ana=two.py")
        self.grade("ana", "--seeds", "5")
        self.assertEqual(self.sheet("status", "points"), [("ran", "7.5")])

    def test_copies_are_flagged_and_binaries_run_only_on_request(self):
        (self.folder / "cy.so").write_bytes((PLUGINS / f"constant{SO}").read_bytes())
        self.grade(self.write("ana.py", DRIVES), "cy.so")
        self.grade(self.write("bo.py", DRIVES.replace("\n", " \r\n")))
        self.assertEqual(self.sheet("points", "flags"),
                         [("7.5", "identical to bo"), ("", "a bundled controller"), ("7.5", "identical to ana")])
        self.grade("cy.so", "--allow-binaries")
        self.assertEqual(self.sheet("status", "flags")[1], ("ran", "a bundled controller"))

    def test_a_copy_of_a_bundled_source_is_flagged(self):
        source = (classroom.ROOT / "plugins/constant/constant.cpp").read_text()
        self.grade(self.write("ana.cpp", source.replace("    ", "\t")))
        self.assertEqual(self.sheet("status", "flags"), [("ran", "a bundled controller")])

    def test_the_class_given_again_does_not_undo_a_resubmission(self):
        for name, files in {"class": {"a.py": STANDS}, "late": {"a.py": DRIVES}, "report": {"a.pdf": ""}}.items():
            for file, text in files.items():
                self.write(f"{name}/Ana_11_assignsubmission_file/{file}", text)
        self.grade("class")
        self.grade("late")
        self.assertIn(f"keeps the mark of the newer work in 'late{SEPARATOR}", self.grade("class").stderr)
        self.assertEqual(self.sheet("points"), [("7.5",)])
        self.assertIn("Ana had 7.5 points, and now has 0", self.grade("report").stderr)
        self.assertEqual(self.sheet("flags"), [("had 7.5 before",)])

    def test_the_seeds_of_the_class_outlast_a_resubmission_and_a_new_rubric(self):
        self.grade(self.write("ana.py", DRIVES), self.write("bo.py", STANDS))
        seeds = self.read("marks/seeds.txt")
        self.grade("bo.py", "--seeds", "5")
        self.rubric = NEAR.replace("7.5", "8")
        self.grade("ana.py", "bo.py")
        self.assertEqual(self.read("marks/seeds.txt"), seeds)

    def test_a_choice_may_be_a_zip_and_lapses_with_new_work(self):
        self.write("ana/old.py", STANDS)
        (self.folder / "ana/final.zip").write_bytes(classroom.zipped({"old.py": DRIVES}))
        self.grade("ana", "--run", "ana=final.zip")
        self.assertEqual(self.sheet("points"), [("7.5",)])
        self.write("ana/new.py", DRIVES)
        self.assertIn("several controllers", self.grade("ana").stderr)

    def test_no_canvas_file_is_dropped_for_its_number(self):
        files = {"ana_11_901_lab-1.py": DRIVES, "ana_11_902_lab-2.py": "print()",
                 "bo_12_903_task-1.py": DRIVES, "bo_12_904_task-2.py": STANDS,
                 "cy_13_905_main.py": STANDS, "cy_13_906_main-1.py": DRIVES}
        (self.folder / "class.zip").write_bytes(classroom.zipped(files))
        self.grade("class.zip")
        self.assertEqual(self.sheet("name", "points"), [("ana", "7.5"), ("bo", ""), ("cy", "7.5")])

    def test_canvas_files_go_together_under_their_own_names(self):
        main = "from my_pace import *\n" + DRIVES.replace("turn(1", "turn(PACE * float(open('gain-2.txt').read())")
        files = {"ñujosé_LATE_11_905_main-1.py": main, "ñujosé_LATE_11_906_my_pace-2.py": "PACE = 1",
                 "ñujosé_LATE_11_801_my_pace.py": "PACE = 0", "ñujosé_LATE_11_907_gain-2.txt": "1",
                 "b_o_12_910_main-3f2b8c1e-1111-4222-8333-123456789abc.py": STANDS, "cy_13_text.html": ""}
        paths = [self.write(f"submissions/{name}", text) for name, text in files.items()]
        for number, given in enumerate((["submissions"], paths)):
            self.grade(*given, "--out", str(number))
            self.assertEqual(sorted(self.sheet("Student", "ID", "Section", "Lab 1", name=f"{number}/canvas.csv")),
                             [("b_o", "12", "", "0"), ("ñujosé", "11", "", "7.5")])
            self.assertIn(("ñujosé", "late"), self.sheet("name", "flags", name=f"{number}/marks.csv"))

    def test_one_students_numbered_files_are_no_class(self):
        for name, text in {"lab_1_2_main.py": DRIVES, "run_1_1_log.csv": "", "run_2_1_log.csv": "", "a.md": ""}.items():
            self.write(f"ana/{name}", text)
        self.grade("ana", self.write("lab_1_2_bo.py", DRIVES))
        self.assertEqual(self.sheet("name", "points"), [("ana", "7.5"), ("lab_1_2_bo", "7.5")])

    def test_a_goal_is_handed_only_to_those_who_declare_it(self):
        self.assignment(ASSIGNMENT)
        self.write("set/near.yaml", self.read("set/near.yaml").replace("within: 1", "within: 1, hand_goal: world"))
        asks = DRIVES.replace("turn(1", "turn(robot.point('goal')[0] / 3 if robot.has('goal') else 1")
        asks += "PARAMS = [simrob.Param('goal', 'point', None, '')]"
        marks = self.json("grade", "set", self.write("ana.py", DRIVES), self.write("bo.py", asks),
                          self.write("cy.py", STANDS))["marks"]
        self.assertEqual([mark["passed"] for mark in marks], [2, 2, 0])
        self.assertRegex(self.feedback("cy"), "'goal'.*declare a parameter of that name, with the type point")


class MoodleWorksheet(GradebookTest):
    HEADINGS = ["Identifier", "Full name", "ID number", "Status", "Group", "Grade", "Maximum grade",
                "Grade can be changed", "Last modified (submission)", "Last modified (grade)", "Feedback comments"]

    def table(self, *people, without=("Group",)):
        """Each person is an id, a name and a group."""
        rows = [self.HEADINGS] + [[f"Participant {number}", name, "7", "Submitted", group, "", "7.50", "Yes",
                                   "Monday, 2 March 2026, 9:15 AM", "-", '- "late";\r\nsee me']
                                  for number, name, group in people]
        return [[cell for cell, heading in zip(row, self.HEADINGS) if heading not in without] for row in rows]

    def save(self, rows, name="Grades.csv", encoding="utf-8-sig", **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(rows)
        return self.write(name, text.getvalue(), encoding)

    def download(self, work, name="class.zip"):
        files = {f"{who}_assignsubmission_file/a.py": text for who, text in work.items()}
        (self.folder / name).write_bytes(classroom.zipped(files))
        return name

    def upload(self):
        with open(self.folder / "marks/moodle.csv", newline="", encoding="utf-8-sig") as file:
            return list(csv.reader(file))

    def grades(self):
        return [grade for grade, in self.sheet("Grade", name="marks/moodle.csv")]

    def test_without_a_worksheet_there_is_nothing_to_upload(self):
        self.assertIn("--worksheet", self.grade(self.download({"Team A_11": DRIVES})).stderr)
        self.assertFalse((self.folder / "marks/moodle.csv").exists())

    def test_only_the_grades_of_those_with_the_same_id_and_name_change(self):
        (self.folder / "class.zip").write_bytes(classroom.zipped({
            "José ONeil_11_assignsubmission_file_/a.py": DRIVES, "José ONeil_11_assignsubmission_onlinetext_/t": "",
            "=Bo, B_12_assignsubmission_file_b.py": STANDS, "Cy_13_assignsubmission_file/essay.pdf": "",
            "Team A_14_assignsubmission_file/a.py": DRIVES, "Eve_99_assignsubmission_file/a.py": DRIVES}))
        rows = self.table((11, "José O'Neil", ""), (12, "=Bo, B", ""), (13, "Cy", ""), (14, "Di", ""), (15, "Eve", ""))
        rows[1][4] = rows[5][4] = "3.00"
        said = self.grade("class.zip", "--worksheet", self.save(rows, "elsewhere/w.csv")).stderr
        rows[1][4], rows[2][4] = "7.5", "0"
        self.assertEqual(self.upload(), rows)
        for warning in ("Team A is not in moodle.csv", "Eve is not in moodle.csv", "from 3 to 7.5",
                        "were: Participant 14 (Di), Participant 15 (Eve)\n"):
            self.assertIn(warning, said)
        self.write("late/=Bo, B_12_assignsubmission_file/b.py", DRIVES)
        self.grade("late")
        self.assertEqual(self.grades(), ["7.5", "7.5", "", "", "3.00"])

    def test_a_groups_mark_goes_to_its_members_and_not_to_the_participant_with_its_id(self):
        self.save(self.table((11, "Ana", "Slow"), (12, "Bo", "R&D_1"), (13, "Cy", "R&D_1"), (14, "Di", "Default group"),
                             (15, "Eve", "Idle"), (16, "Flo", "Old"), without=()))
        said = self.grade(self.download({"Ramp;D 1_11": DRIVES, "Slow_12": STANDS, "Default group": DRIVES,
                                         "Eve_15": DRIVES, "Old-Flo_16": DRIVES})).stderr
        self.assertEqual(self.grades(), ["0", "7.5", "7.5", "", "", "7.5"])
        self.assertIn("Default group is not in moodle.csv", said)

    def test_groups_that_cannot_be_told_apart_get_no_mark(self):
        self.save(self.table((1, "Ana", "A/B"), (2, "Bo", "AB"), (3, "Cy", "C"), (4, "Di", "D"), without=()))
        said = self.grade(self.download({"AB_1": DRIVES, "C_2": DRIVES, "C_3": STANDS, "D_4": DRIVES})).stderr
        self.assertEqual(self.grades(), ["", "", "", "7.5"])
        self.assertEqual(said.count("has the same name"), 3)

    def test_anonymous_marking(self):
        self.save(self.table((11, "", ""), (12, "", ""), (13, "", ""), without=("Full name", "ID number", "Group")))
        self.grade(self.download({"Participant_12": DRIVES, "Participant_11": STANDS, "Team_13": DRIVES}))
        self.assertEqual(self.grades(), ["0", "7.5", ""])

    def test_another_language_as_spreadsheets_save_it(self):
        rows = [["ID", "Vollständiger Name", "Status", "Gruppe", "Bewerter/in", "Bewertung", "Bestwertung",
                 "Bewertung kann geändert werden", "Zuletzt geändert (Bewertung)"],
                ["Teilnehmer/in11", "Jörg", "Abgegeben", "Grün", "", "", "7,5", "Ja", ""],
                ["Teilnehmer/in12", "Uta", "Keine Abgabe", "Rot", "", "2,5", "7,5", "Ja", ""]]
        expected = [row[:5] + [grade] + row[6:] for row, grade in zip(rows, ("Bewertung", "7.5", "2.5"))]
        self.download({"Grün_12": DRIVES})
        for encoding, delimiter, end in ("utf-8-sig", ";", "\r\n"), ("utf-16", "\t", "\r\n"), ("utf-8", ";", "\r"):
            sheet = self.save(rows + [[""] * 9], encoding=encoding, delimiter=delimiter, lineterminator=end)
            self.grade("class.zip", "--worksheet", sheet)
            self.assertEqual(self.upload(), expected)

    def test_what_cannot_be_filled_in_is_refused_before_any_work(self):
        self.download({"Ana_11": DRIVES})
        good = self.read(self.save(self.table((11, "Ana", "")), encoding="utf-8"))
        for cause, text in {"Grades.csv:2: the maximum grade is 100, but": good.replace("7.50", "100.00"),
                            "'Point'": good.replace("7.50", '"Fail\nPass"'),
                            "Grades.csv:2: a quotation mark": good[:-4],
                            "Grades.csv:2: expected an identifier": good.replace("Participant 11", "Ana"),
                            "more cells": good.replace("Ana", "Ana,B"),
                            "only one column": '"Identifier,Grade"\n"Participant 11,"\n',
                            "no participants": ""}.items():
            self.write("Grades.csv", text)
            self.assertIn(cause, self.grade("class.zip", "--worksheet", "Grades.csv", status=2).stderr)
        self.write("Grades.csv", good.replace("Ana", "Zoë"), "cp1252")
        self.assertIn("CSV UTF-8", self.grade("class.zip", "--worksheet", "Grades.csv", status=2).stderr)
        self.assertFalse((self.folder / "marks").exists())
        self.assertIn("CSV UTF-8", self.grade("class.zip").stderr)
        self.assertFalse((self.folder / "marks/moodle.csv").exists())

    def test_it_is_found_among_the_submissions_but_never_in_a_students_work(self):
        rows = self.table((11, "Ana", ""))
        work = self.write("in/Ana_11_assignsubmission_file_a.py", DRIVES)
        own = self.save(rows, "in/Ana_11_assignsubmission_file_Grades.csv")
        self.grade(work, own)
        self.assertFalse((self.folder / "marks/moodle.csv").exists())
        sheets = self.save(rows, "in/Grades.csv"), self.save(self.table((21, "Ana", "")), "in/Grades of lab 2.csv")
        for given in ["in"], [work, own, *sheets]:
            shutil.rmtree(self.folder / "marks")
            self.grade(*given)
            self.assertEqual((self.sheet("name"), self.grades()), ([("Ana",)], ["7.5"]))
        self.save(self.table((11, "Ana", ""), (12, "Bo", "")), "in/Grades (1).csv")
        self.assertIn("choose with --worksheet", self.grade("in").stderr)
