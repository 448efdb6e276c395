import os
import re
import shlex
import shutil
import stat
import sys
import zipfile
from pathlib import Path

from program import BUILD, SANITIZED, SIMROB, SO, ProgramTest

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))
import classroom  # noqa: E402

SUBMISSIONS = Path(__file__).resolve().parent / "submissions"
PLUGINS = BUILD / "lib/simrob/plugins"
# At 1 m/s the goal is reached after 2 s, and the far one never.
COURSE = """\
robots: [{model: pioneer}]
task: {reach: {goal: [%s, 0], within: 1}}
physics: {engine: kinematic}
noise: false
duration: 5
"""
ASSIGNMENT = """\
scenarios: [{name: near, file: near.yaml}, {name: far, file: far.yaml}]
private_seed_count: 2
rubric:
  - {name: arrives, points: 10, measure: success_rate, full: 80%}
  - {name: quick, points: 8, measure: time, scenario: near, full: 1, zero: 5}
  - {name: punctual, points: 4, measure: time, target: 3, full: 0, zero: 2}
"""


class GradeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()
        self.environment["TMPDIR"] = str(self.scratch)

    def tearDown(self):
        self.assertEqual([path for path in self.scratch.iterdir() if not path.match("wine-*")], [])

    def assignment(self, text=ASSIGNMENT):
        self.write("set/near.yaml", COURSE % 3)
        self.write("set/far.yaml", COURSE % 30)
        self.write("set/assignment.yaml", text)
        return "set"

    def driver(self, name, statement="", command="simrob_turn(1, 0)"):
        """A C controller that runs this statement in each step, and drives."""
        body = f"{{ (void)state; {statement}; Send_Command(robot, {command}); return SIMROB_RUNNING; }}\n\nconst"
        return self.write(name, re.sub(r"(?s)\{\n    \(void\)state;.*?\nconst", lambda _: body, classroom.IN_C))

    def feedback(self, name):
        return (self.folder / "marks/feedback" / name / "feedback.txt").read_text()


class Assignments(GradeTest):
    def check(self, name, reference, circling, *also_worthless):
        standing = PLUGINS / f"constant{SO}"
        result = self.json("grade", name, reference, standing, self.driver("circles.c", command=circling),
                           *also_worthless, "--seeds", "501,502")
        self.assertEqual([(mark["status"], mark["points"]) for mark in result["marks"]],
                         [("ran", 100)] + [("ran", 0)] * (2 + len(also_worthless)))
        self.assertNotIn("controller_error", (self.folder / "marks/marks.xml").read_text())

    def test_wall_following(self):
        self.check("wall_following", PLUGINS / f"wall_follow{SO}", "simrob_turn(0.1, 1)")

    def test_line_following(self):
        self.check("line_following", PLUGINS / f"line_follow{SO}", "simrob_turn(0.1, 0.18)")

    def test_parking(self):
        self.check("parking", PLUGINS / f"park_fsa{SO}", "simrob_steer(1, 0.6)")

    def test_kalman_filter(self):
        reference = SUBMISSIONS / "kalman_filter.cpp"
        # It tours as well as the reference does, but reports odometry from the nominal start.
        filtered = '{"x", pose_.x()}, {"y", pose_.y()}, {"yaw", pose_.z()}'
        reckoned = '{"x", 1.5 + last_.x}, {"y", 1.5 + last_.y}, {"yaw", last_.yaw}'
        self.check("kalman_filter", reference, "simrob_turn(0.3, 1)",
                   self.write("odometry.cpp", reference.read_text().replace(filtered, reckoned)))
        self.assertIn("its reported pose was off by", self.feedback("odometry"))


class Grade(GradeTest):
    def test_a_mixed_class_gets_its_known_marks(self):
        kinds = [kind for kind in classroom.all_kinds(Path(SIMROB), [101]) if not kind.is_slow]
        kinds = kinds[3::10] if SANITIZED else kinds
        room = classroom.hand_in(kinds, 3 * len(kinds), self.folder)
        self.simrob("grade", "line_following", *room.paths, "--seeds", "101")
        self.assertEqual("\n".join(classroom.mistakes(room, self.folder / "marks")), "")
        self.assertIn("\n\"'=it's $odd, _named_ & é\",", (self.folder / "marks/marks.csv").read_text())

    def test_the_rubric_scores_rates_and_the_metrics_of_passed_episodes(self):
        mark, = self.json("grade", self.assignment(), self.driver("drives.c"))["marks"]
        self.assertEqual((mark["passed"], mark["episodes"]), (2, 4))
        for name, points in {"arrives": 10 * 0.5 / 0.8, "quick": 8 * 0.75, "punctual": 4 * 0.5 / 2}.items():
            self.assertAlmostEqual(mark["rubric"][name], points, delta=0.03)
        self.assertAlmostEqual(mark["points"], sum(mark["rubric"].values()))
        feedback = self.feedback("drives")  # at 1 m/s, it is 1 m from the goal after 2 s
        self.assertRegex(feedback, r"quick\s+For full marks, time must be 1 s or less. 2 runs missed .* 2(\.0\d)? s")
        self.assertRegex(feedback, r"between time and 3 s must be 0 s or less. 2 runs missed .* (1|0\.9\d+) s")
        self.assertRegex(feedback, r"punctual\s+2 runs failed, and so earned nothing here. For full")
        self.assertRegex(feedback, r" distance 2(\.0\d)? m,")

    def test_seeds_are_drawn_anew_and_saved_so_that_marking_can_be_repeated(self):
        grade = ("grade", "line_following", PLUGINS / f"line_follow{SO}", self.driver("straight.c"))
        first = self.json(*grade, "-j", "1")
        sheet = (self.folder / "marks/marks.xml").read_text()
        shutil.rmtree(self.folder / "marks/records")
        self.assertEqual(self.json(*grade, "-j", "4", "--seeds", "marks/seeds.txt"), first)
        self.assertEqual((self.folder / "marks/marks.xml").read_text(), sheet)
        essay = ("grade", "line_following", self.write("essay.txt", ""))
        self.assertEqual(len(set(first["seeds"] + self.json(*essay, "--out", "other")["seeds"])), 20)
        self.assertEqual(self.json(*essay, "--practice", "--out", "other")["seeds"], [1, 2, 3, 4, 5])

    def test_the_feedback_reproduces_and_replays_the_first_failure_without_the_submission(self):
        self.write("it's mine/$pace.py", classroom.IN_PYTHON.replace("35 *", "-35 *"))
        mark, = self.json("grade", "line_following", "it's mine", "--seeds", "7")["marks"]
        shutil.rmtree(self.folder / "it's mine")
        again, replay = (shlex.split(line) for line in self.feedback("it's mine").splitlines() if SIMROB in line)
        self.assertEqual(self.json(*again[1:], "--headless", status=1)["robots"][0]["reason"], mark["note"])
        self.simrob(*replay[1:], "--headless", *again[-2:])

        self.json("grade", "line_following", self.write("it's mine.py", classroom.IN_PYTHON), "--seeds", "7")
        self.assertEqual(sorted(os.listdir(self.folder / "marks/feedback/it's mine")), ["feedback.txt", "run.svg"])

    def test_submissions_with_one_file_name_stay_apart(self):
        marks = self.json("grade", self.assignment(), self.driver("drives/main.c"), self.write("empty/Main.c", ""),
                          self.write("empty/main.txt", ""))["marks"]
        self.assertEqual([(mark["name"], mark["passed"]) for mark in marks],
                         [("drives-main", 2), ("empty-Main", 0), ("empty-main-2", 0)])

    def test_a_starter_project_builds(self):
        self.simrob("new", "starter", "--lang", "c")
        mark, = self.json("grade", "wall_following", "starter", "--seeds", "1")["marks"]
        self.assertEqual(mark["status"], "ran")
        self.assertIn("the wall on its right", mark["note"])

    def test_links_are_not_followed(self):
        target = self.folder / self.driver("outside.c")
        (self.folder / "linked").mkdir()
        (self.folder / "linked/main.c").symlink_to(target)
        with zipfile.ZipFile(self.folder / "links.zip", "w") as archive:
            link = zipfile.ZipInfo("door")
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(link, str(self.folder))
            archive.writestr("door/planted.txt", "")
            archive.writestr("door/planted.md", "")
        marks = self.json("grade", self.assignment(), "linked", "links.zip")["marks"]
        self.assertEqual([mark["status"] for mark in marks], ["rejected", "rejected"])
        self.assertFalse((self.folder / "planted.txt").exists())

    def test_episodes_that_overrun_are_stopped_and_the_rest_skipped(self):
        self.simrob("grade", self.assignment(ASSIGNMENT + "limits: {episode_time: 1, step_time: 10}"), "-j", "4",
                    self.driver("floods.c", 'for (;;) puts("again")'))
        feedback = self.feedback("floods")
        self.assertEqual(re.findall(r"seed \d+: (\w+)", feedback), ["overran"] * 2 + ["skipped"] * 2)
        self.assertLess(len(feedback), 30_000)

    def test_a_controller_cannot_fill_the_disk(self):
        statement = 'char name[] = "XXXXXX"; if (ftruncate(mkstemp(name), 1000000)) abort(); usleep(20000)'
        self.simrob("grade", self.assignment(ASSIGNMENT + "limits: {disk: 10MB}"), self.driver("writes.c", statement))
        self.assertIn("wrote over 10 MB", self.feedback("writes"))

    def test_a_build_is_limited_in_time_and_memory(self):
        self.write("waits/CMakeLists.txt", "execute_process(COMMAND sleep 100)\nsimrob_add_controller(my my.c)")
        self.driver("waits/my.c")
        hoards = self.write("hoards.c", '#include "/dev/zero"\n')
        assignment = self.assignment(ASSIGNMENT + "limits: {build_time: 2, build_memory: 100MB}")
        self.simrob("grade", assignment, "waits", hoards)
        self.assertIn("its build took over 2 s", self.feedback("waits"))
        self.assertIn("out of memory", self.feedback("hoards"))

    def test_a_lecturers_mistakes_are_errors_and_not_marks(self):
        work = self.driver("drives.c")
        for old, new, message in [("measure: time, s", "measure: tmie, s", "assignment.yaml:5.*did you mean time"),
                                  ("scenario: near", "scenario: naer", "assignment.yaml:5.*did you mean near"),
                                  ("far.yaml", "gone.yaml", "assignment.yaml:1.*no file"),
                                  ("zero: 5", "zero: 1", "assignment.yaml:5.*equal"),
                                  ("private_seed_count: 2", "limits: {memory: 512}", "assignment.yaml:2.*500MB"),
                                  ("private_seed_count: 2", "version: 2", "assignment.yaml:2.*update")]:
            self.assertRegex(self.simrob("grade", self.assignment(ASSIGNMENT.replace(old, new)), work, status=2).stderr,
                             message)
        for arguments, message in [(("parkign", work), "did you mean parking"), (("parking", "gone.c"), "gone.c"),
                                   (("parking", work, "--seeds", "1..3,2"), "twice"),
                                   (("parking", work, "--seeds", "0..18446744073709551615"), "more than"),
                                   (("parking", work, "--out", "set/far.yaml"), "cannot make")]:
            self.assertIn(message, self.simrob("grade", *arguments, status=2).stderr)
        self.assertFalse((self.folder / "marks").exists())

    def test_a_machine_without_a_compiler_fails_no_student(self):
        self.environment["PATH"] = str(self.scratch)
        self.assertIn("cannot start 'cc'", self.simrob("grade", "parking", self.driver("drives.c"), status=4).stderr)
        self.assertFalse((self.folder / "marks/marks.csv").exists())
