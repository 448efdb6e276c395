"""The JSON Schemas accept what SimRob accepts, and refuse the usual mistakes."""
import copy
import json
import random
import re
import shutil
import subprocess

import jsonschema
import yaml
from test_manual import blocks
from user import ROOT, SIMROB, UserTest

FOLDER = ROOT / "sdk/schema"
SCHEMAS = {name: json.loads((FOLDER / f"{name}.schema.json").read_text()) for name in ("scenario", "robot")}


class Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """Reads plain values as YAML 1.2 does, as editors do. In YAML 1.1, `on` is true and 12:30 is 750."""
    yaml_implicit_resolvers = {}


for tag, pattern in {"null": "~|null|", "bool": "true|false", "int": "[-+]?(0|[1-9][0-9]*)", "merge": "<<",
                     "float": r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"}.items():
    Loader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"^({pattern})$"), None)


def load(text):
    return json.loads(json.dumps(yaml.load(text, Loader)))  # so that aliases become copies


def complaints(document, name="scenario"):
    errors = jsonschema.Draft7Validator(SCHEMAS[name]).iter_errors(document)
    return [f"{'.'.join(map(str, error.absolute_path))}: {error.message[:100]}" for error in errors]


def format_of(document):
    """None for a study, an assignment, a map, a preset or a part of a file."""
    if not isinstance(document, dict) or document.keys() & {"scenario", "scenarios", "rubric", "vary", "image", "type"}:
        return None
    is_robot = document.keys() & {"drive", "sensors", "links", "urdf", "sdf", "body", "servos"}
    return "robot" if is_robot or (ROOT / f"robots/{document.get('extends')}.yaml").exists() and not (
        ROOT / f"worlds/{document['extends']}.yaml").exists() else "scenario"


def mappings_in(value, path=()):
    """With their paths. Those whose keys are the user's own names are left out."""
    if isinstance(value, dict):
        if not value.keys() & {"uniform", "normal", "choice", "remove"}:
            if not {"moves", "likes", "avoids", "criteria", "surfaces", "desirable"} & set(path[-1:]):
                yield path, value
            for key in value.keys() - {"let", "params"}:
                yield from mappings_in(value[key], (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from mappings_in(item, (*path, index))


def with_sensor(keys):
    return f"robots: [{{sensors: [{{name: probe, {keys}}}]}}]"


ACCEPTED = [
    with_sensor("type: sonar, cone: 30 DEG, range: [2cm, '4'], sigma: 1e-3, dropout: 2%, sees_self: off"),
    with_sensor("Type: Sonar, MODEL: Acoustic, Fading: 0.1, yaw: 90°"),
    with_sensor("type: SONAR, cone: {uniform: [10deg, 20deg]}, model: {choice: [cone, acoustic]}"),
    with_sensor("type: {choice: [sonar, infrared]}, sigma: {normal: [1cm, 0]}"),
    with_sensor("preset: hc-sr04, sigma: 1cm, faults: {type: dead, from: 1min}"),
    with_sensor("type: camera, width: 320, principal_point: [170, 165]"),  # its limit depends on the width
    with_sensor("type: imu, bias: {gyro_z: 0.5deg/s}, gyro_sigma: [0, 0, 1rpm]"),
    with_sensor("type: laser, repeat: 2, let: {spot: [0, 0, 1]}, at: $spot, beams: 10 + $index, rate: 0.5, phase: 1"),
    "robots: [{model: pioneer, at: free, sensors: [{name: scan, beams: 9}, {name: sonar_0, remove: true}]}]",
    "robots: [{model: {extends: pioneer, drive: {max_speed: 2km/h}}, params: {speed: 0.1}}]",
    "robots: [{model: pioneer, drive: {noise: {remove: true}}}]\ntask: survive\nnoise: 2",
    "extends: office\ntask: null\nnoise: no\nworld: {objects: }",
    "robots: []\nworld: {ground: {color: '#FF8000'}, objects: [{sign: give way}, {box: [1, 1, 1], colour: [1, 0, 0]}]}",
    "robots: []\nworld: {objects: [{box: [1, 1, 1], at: {choice: [[0, 0], [1, 1]]}, tag: {id: 1, side: all}}]}",
    "robots: []\nworld: {objects: [{choice: [{box: [1, 1, 1]}, {sphere: 1}]}]}",
    "robots: []\nclock: 7:30\nplaces: [{name: a, at: [0, 0], size: [1, 1], capacity: none, hours: [[08:00, 12:30]]}]",
    "robots: [{}]\ncamera: [{when: {time: [08:00, 09:00]}, watch: robot}, {when: {time: 5s}, watch: robot}]",
]

REFUSED = [
    with_sensor("type: sonra"), with_sensor("type: sonar, beams: 3"), with_sensor("preset: hc-sr04, beams: 3"),
    with_sensor("type: sonar, maxIncidence: 1"), with_sensor("type: sonar, cone: 30"),
    with_sensor("type: sonar, cone: 3cm"), with_sensor("type: sonar, cone: [1]"), with_sensor("type: sonar, range: 4"),
    with_sensor("type: sonar, model: exact"), with_sensor("type: sonar, sees_self: 1"),
    with_sensor("type: imu, bias: {range: 1}"), "robots: [{sensors: [{name: scan, baems: 9}]}]",
    "robots: [{drive: {type: differential, track: 1, wheel_radius: 0.1, wheelbase: 1}}]",
    "robots: [{}]\ntask: {raech: {goal: [1, 1]}}", "robots: [{}]\ntask: {survive: {goal: [1, 1]}}",
    "robots: [{}]\ntask: survvie", "robots: {model: pioneer}", "robots: []\nphysics: {step: long}",
    "robots: []\nnoise: {unifrom: [1, 2]}", "robots: []\nworld: {objects: [{box: [1, 1, 1], colour: gren}]}",
    "robots: []\nworld: {objects: [{box: [1, wide, 1]}]}", "people: [{at: [0, 0], route: [{wiat: 1}]}]",
]


class Schema(UserTest):
    def start(self, text):
        """Reads a scenario and starts it."""
        (self.folder / "trial.yaml").write_text(text)
        return subprocess.run([SIMROB, "run", "trial.yaml", "--headless", "--duration=0"], cwd=self.folder,
                              env=self.environment, capture_output=True, text=True, timeout=120)

    def test_the_installed_copies_are_current(self):
        for name, schema in SCHEMAS.items():
            jsonschema.Draft7Validator.check_schema(schema)
            printed = self.json(SIMROB, "schema", name)
            self.assertTrue(printed == schema, f"sdk/schema/{name}.schema.json is out of date; run ./dev schema")

    def test_an_unknown_format_is_refused(self):
        self.assertIn("did you mean robot", self.call(SIMROB, "schema", "robto", status=2).stderr)

    def test_every_key_in_the_readers_is_known(self):
        """If this fails, a key is asked for only under some condition: add that to sdk/schema/examples."""
        known = {key for definition in SCHEMAS["scenario"]["definitions"].values()
                 for key in definition.get("properties", {})}
        asks = re.compile(r'\w\.(?:optional|required|section|number|whole_number|flag|choice)\(\s*"(\w+)"')
        sources = [file for folder in ("core", "io/scenario") for file in ROOT.glob(f"simulator/{folder}/**/*.[ch]pp")]
        sources += [ROOT / f"simulator/io/{name}.cpp" for name in ("urdf/urdf_file", "urdf/model_file")]
        keys = {key for file in sources for key in asks.findall(file.read_text())}
        self.assertGreater(len(keys), 250)
        self.assertEqual(keys - known, set())

    def test_every_mapping_refuses_other_keys(self):
        """If this fails, a reader was never followed to its end: add a valid value to sdk/schema/examples."""
        self.assertEqual([name for name, definition in SCHEMAS["scenario"]["definitions"].items()
                          if "properties" in definition and "additionalProperties" not in definition], [])

    def test_every_bundled_file_and_every_example_in_the_manual_is_accepted(self):
        texts = {str(file): file.read_text() for folder in ("worlds", "robots", "assignments", "sdk", "tests")
                 for file in ROOT.glob(f"{folder}/**/*.yaml")}
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("assignments/*/*.md")]:
            texts |= {f"{page} {index}": text for index, (language, text) in enumerate(blocks(page.read_text()))
                      if language == "yaml"}
        checked = 0
        for source, text in texts.items():
            document = load(re.sub("@[A-Z]+@", "placeholder", text))  # as in the templates
            if name := format_of(document):
                checked += 1
                with self.subTest(source):
                    self.assertEqual(complaints(document, name), [])
        self.assertGreater(checked, 100)

    def test_both_accept_each_way_of_writing_a_value(self):
        for text in ACCEPTED:
            with self.subTest(text):
                self.assertIn(self.start(text).returncode, (0, 1))
                self.assertEqual(complaints(load(text)), [])

    def test_both_refuse_the_usual_mistakes(self):
        for text in REFUSED:
            with self.subTest(text):
                self.assertEqual(self.start(text).returncode, 2)
                self.assertNotEqual(complaints(load(text)), [])

    def test_both_refuse_a_misspelt_key_and_the_schema_has_the_keys_that_simrob_suggests(self):
        shutil.copytree(FOLDER / "examples", self.folder, dirs_exist_ok=True)
        documents = [load(file.read_text()) for file in sorted(self.folder.glob("*.yaml"))]
        for document in documents:
            self.assertIn(self.start(json.dumps(document)).returncode, (0, 1), "each example must be valid")
        for name in ("burger", "mobile_arm", "kit_car", "mecanum", "minibaja"):
            documents.append({"robots": [{"model": load((ROOT / f"robots/{name}.yaml").read_text())}]})
        chance = random.Random(1)
        for _ in range(100):
            document = copy.deepcopy(chance.choice(documents))
            path, mapping = chance.choice(sorted(mappings_in(document), key=lambda found: str(found[0])))
            key = chance.choice(sorted(mapping))
            place = chance.randrange(len(key))
            misspelt = key[:place] + "q" + key[place:]
            with self.subTest(path=path, key=misspelt):
                mapping[misspelt] = mapping[key]
                refusal = self.start(json.dumps(document))
                self.assertEqual(refusal.returncode, 2)
                self.assertNotEqual(complaints(document), [])
                del mapping[misspelt]
                if known := re.search(f"unknown key '{misspelt}'.* Known: (.*)", refusal.stderr):
                    mapping.update({other: None for other in known[1].split(", ") if other not in mapping})
                    self.assertEqual(complaints(document), [])

    def test_the_hover_text_has_the_meaning_the_unit_the_limits_and_the_default(self):
        definitions = SCHEMAS["robot"]["definitions"]

        def hover(mapping, key):
            return definitions[definitions[mapping]["properties"][key]["$ref"].split("/")[-1]]["markdownDescription"]
        self.assertIn("an angle (rad, deg, °), from 0.01deg to 170deg.\n\nDefault: `30deg`",
                      hover("robot.sensors.sonar", "cone"))
        self.assertIn("number of beams", hover("robot.sensors.laser", "beams"))
        self.assertNotIn("Default: `", hover("robot.sensors.laser", "rate"), "it depends on the control rate")
        for kind in self.json(SIMROB, "list")["sensors"]:
            self.assertTrue(json.dumps(kind["summary"]) in json.dumps(definitions), kind["name"])

    def test_new_files_name_a_schema_that_moves_with_their_folder(self):
        self.call(SIMROB, "new", "made/mine", "--lang", "python")
        self.call(SIMROB, "new", "made/lab", "--assignment")
        self.call(SIMROB, "new", "made/copy", "--from", "made/lab")
        self.call(SIMROB, "new", "made/kalman", "--from", "kalman_filter")
        moved = (self.folder / "made").rename(self.folder / "moved")
        named = {}
        for file in moved.glob("*/*.yaml"):
            for path in re.findall(r"^# yaml-language-server: \$schema=(.*)", file.read_text(), re.MULTILINE):
                named.setdefault(file.relative_to(moved).as_posix(), []).append(
                    json.loads((file.parent / path).read_text()))
        scenario, robot = [SCHEMAS["scenario"]], [SCHEMAS["robot"]]
        self.assertTrue(named == {"mine/scenario.yaml": scenario, "lab/road.yaml": scenario, "copy/road.yaml": scenario,
                                  "kalman/hall.yaml": scenario, "kalman/robot.yaml": robot}, list(named))
