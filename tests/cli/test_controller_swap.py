"""Parameters go with the controller that they were written for."""
from program import ProgramTest

IDLE = "def step(robot):\n    pass\n"
DRIVER = """import simrob
PARAMS = [simrob.Param("speed", "TYPE", "1")]
def step(robot):
    simrob.Send_Command(robot, simrob.turn(robot.number("speed"), 0))
"""
SETTINGS = "\nphysics: {engine: kinematic}\nnoise: false\nduration: 1"


class ControllerSwap(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("idle.py", IDLE)
        self.write("base.yaml", "robots: [{name: r, params: {speed: 0.25}}]" + SETTINGS)

    def distance(self, *arguments):
        return round(self.json("run", *arguments)["robots"][0]["pose"]["x"], 6)

    def test_those_of_the_default_controller_do_not_stop_another(self):
        self.write("child.yaml", "extends: base.yaml\nrobots: [{name: r, controller: idle.py}]")
        for arguments in (["base.yaml", "--controller", "idle.py"], ["child.yaml"],
                          ["base.yaml", "--set", "robots.r.controller=idle.py"]):
            self.assertEqual(self.distance(*arguments), 0)
            self.assertIn("base.yaml:1", self.simrob("run", *arguments).stderr)
        batch = self.json("batch", "base.yaml", "--controller", "constant,idle.py", "--seeds", "1")
        self.assertEqual([variant["successes"] for variant in batch["variants"]], [1, 1])

    def test_a_submission_is_marked_on_a_scenario_with_parameters(self):
        self.write("task.yaml", "extends: base.yaml\ntask: survive")
        self.write("work.yaml", "scenarios: [{name: a, file: task.yaml}]\n"
                                "rubric: [{name: lasts, points: 7, measure: success_rate}]")
        self.assertEqual(self.json("grade", "work.yaml", "idle.py", "--seeds", "1")["marks"][0]["points"], 7)

    def test_a_file_of_the_same_name_in_another_folder_is_another_controller(self):
        self.write("course/idle.py", DRIVER.replace("TYPE", "speed"))
        self.write("course/s.yaml", "robots: [{controller: idle.py, params: {speed: 0.25}}]" + SETTINGS)
        self.assertEqual(self.distance("course/s.yaml"), 0.25)
        self.assertEqual(self.distance("course/s.yaml", "--controller", "idle.py"), 0)

    def test_one_of_the_same_name_is_kept_only_if_it_fits(self):
        for kind, distance in (("speed", 0.25), ("integer", 1)):
            self.write("my.py", DRIVER.replace("TYPE", kind))
            self.assertEqual(self.distance("base.yaml", "--controller", "my.py"), distance)

    def test_a_slip_in_the_new_controllers_own_is_still_refused(self):
        self.simrob("run", "base.yaml", "--controller", "idle.py", "--param", "speed=1", status=2)
        self.write("slip.yaml", "robots: [{params: {sped: 1}}]")
        refusal = self.simrob("run", "slip.yaml", "--controller", "constant", status=2).stderr
        self.assertIn("did you mean speed", refusal)
