import json
import shutil

from user import BUILD, SIMROB, UserTest

OPEN_YARD = """
world: {objects: [{box: [0.2, 40, 1], at: [8, 0, 0.5]}]}
robots: [{model: minibaja}]
task: {survive: {min_distance: 10}}
duration: 40
"""


class New(UserTest):
    def assert_starter_avoids_obstacles(self, language, folder):
        made = self.json(SIMROB, "new", "--lang", language, f"./{folder}")
        for command in made["next"]:
            printed = self.call("sh", "-c", command).stdout
        self.assertIn("success", printed)
        for seed, model in enumerate(("pioneer", "jackal", "puck"), start=2):
            run = self.call(SIMROB, "run", f"./{folder}/scenario.yaml", f"--seed={seed}", "--robot", model,
                            "--duration=40")
            self.assertNotIn("the limit is used", run.stderr)
        (self.folder / "yard.yaml").write_text(OPEN_YARD)
        controller = "controller.py" if language == "python" else "build/controller.so"
        self.call(SIMROB, "run", "yard.yaml", "--controller", f"./{folder}/{controller}")

    def test_the_c_starter_avoids_obstacles(self):
        self.assert_starter_avoids_obstacles("c", "it's 1 & $HOME é")
        self.assertIn(b".debug_line", next(self.folder.glob("*/build/controller.so")).read_bytes())

    def test_the_cpp_starter_avoids_obstacles(self):
        self.assert_starter_avoids_obstacles("cpp", "week #1/mine")

    def test_the_python_starter_avoids_obstacles(self):
        self.assert_starter_avoids_obstacles("python", 'a: "b"; c')
        hints, = json.loads(next(self.folder.glob("*/pyrightconfig.json")).read_text())["extraPaths"]
        self.assertTrue((self.folder / hints / "simrob/__init__.py").is_file())

    def test_nothing_is_written_if_any_file_exists(self):
        (self.folder / "scenario.yaml").write_text("mine")
        self.assertIn("scenario.yaml", self.call(SIMROB, "new", ".", status=2).stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["mine"])

    def test_bad_input_is_explained_and_leaves_nothing(self):
        (self.folder / "file").touch()
        for arguments, message in ((["mine", "--lang", "pyton"], "did you mean python"), (["a;b"], "';'"),
                                   (["a["], "'['"), ([""], "empty"), (["file/mine"], "cannot make this folder")):
            self.assertIn(message, self.call(SIMROB, "new", *arguments, status=2).stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["file"])

    def test_the_next_command_names_this_program_and_takes_no_folder_for_an_option(self):
        self.environment["PATH"] = str(BUILD / "bin")
        self.assertIn("\n  simrob run ./-a/scenario.yaml\n", self.call(SIMROB, "new", "--", "-a").stdout)
        shutil.copy(shutil.which("true"), self.folder / "simrob")
        self.environment["PATH"] = f"{self.folder}:{BUILD / 'bin'}"
        self.assertIn("/bin/simrob", self.json(SIMROB, "new", "b")["next"][-1])
