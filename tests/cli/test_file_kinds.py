"""Commands that take several kinds of file tell them apart."""
import json

from program import ProgramTest

MAP = {"image": "plan.pgm", "resolution": 0.5, "origin": [0, 0, 0]}


class FileKinds(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("plan.pgm", "P2 12 12 255\n" + 12 * "0 " + 132 * "255 ")

    def test_each_kind_is_known_by_its_keys_or_by_what_it_extends(self):
        self.write("base.yaml", "type: sonar")
        for kind, text in [("preset", "type: sonar\nresolution: 0.01"),
                           ("preset", "extends: hc-sr04\nresolution: 0.01"),
                           ("preset", "extends: base.yaml\nresolution: 0.01"),
                           ("map", json.dumps(MAP)),
                           ("map", json.dumps({**MAP, "type": "occupancy"})),
                           ("robot", "extends: tetra_l2j\nmass: 9"),
                           ("scenario", "extends: tetra_l2j\nduration: 9"),
                           ("study", "extends: tetra_l2j\nsearch: {generations: 2}"),
                           ("scenario", "people: [{at: [0, 0]}]")]:
            for name in ("file.yaml", "file.json", "file"):
                with self.subTest(text=text, name=name):
                    self.assertEqual(self.json("inspect", self.write(name, text))["kind"], kind)

    def test_a_map_runs_whatever_its_file_is_called(self):
        result = self.json("run", self.write("plan.json", json.dumps(MAP)), "--duration", "0.1")
        self.assertEqual(result["robots"][0]["name"], "robot")

    def test_run_says_what_a_file_is_that_it_cannot_run(self):
        for noun, text in [("a sensor preset", "type: sonar\nresolution: 0.01"), ("a robot", "extends: pioneer"),
                           ("a study", "scenario: parking\nobjectives: [{maximise: success}]"),
                           ("an assignment", "scenarios: []\nrubric: []")]:
            message = self.simrob("run", self.write("file.yaml", text), status=2).stderr
            self.assertIn(f"file.yaml: this is {noun}, not a scenario", message)

    def test_a_stray_or_missing_key_does_not_change_the_kind(self):
        for text, cause in [("robots: []\nresolution: 1", "unknown key 'resolution'"),
                            ("resolution: 1\norigin: [0, 0, 0]", "image")]:
            self.assertIn(cause, self.simrob("inspect", self.write("file.yaml", text), status=2).stderr)
