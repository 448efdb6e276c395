import shlex
import shutil
import unittest

from user import ROOT, SIMROB, UserTest


class List(UserTest):
    def test_everything_bundled_has_a_summary(self):
        listed = self.json(SIMROB, "list")
        patterns = {"scenarios": "worlds/*.yaml", "robots": "robots/*.yaml", "presets": "robots/sensors/*.yaml",
                    "controllers": "plugins/*/", "assignments": "assignments/*/assignment.yaml",
                    "studies": "studies/*.yaml"}
        self.assertEqual(list(listed), [*patterns, "sensors", "drives", "tasks"])
        self.assertEqual([item["name"] for item in listed["drives"]],
                         ["ackermann", "differential", "mecanum", "none", "omni", "skid"])
        self.assertIn("sonar", [item["name"] for item in listed["sensors"]])
        text = self.call(SIMROB, "list").stdout
        for kind, pattern in patterns.items():
            names = {(path.parent if kind == "assignments" else path).stem for path in ROOT.glob(pattern)
                     if path.name != "CMakeLists.txt"}
            self.assertEqual({item["name"] for item in listed[kind]}, names)
            for item in listed[kind]:
                self.assertRegex(item["summary"], r"\A[^#\s].+\Z", item["name"])
                self.assertIn(item["summary"], text)


class Completion(UserTest):
    def assert_completes(self, offered):
        (self.folder / "office of mine.yaml").touch()
        for line, words in {"ne": ["new"], "run --hea": ["--headless"], "new x --lang ": ["c", "cpp", "python"],
                            "run offi": ["office", "office of mine.yaml"], "run office --robot pio": ["pioneer"],
                            "run office --controller av": ["avoid"], "run --headless conv": ["convoy"],
                            "run pio": [], "inspect pio": ["pioneer"], "completion f": ["fish"]}.items():
            self.assertEqual(sorted(offered(f"simrob {line}")), words, line)

    def save_script(self, shell):
        (self.folder / "script").write_text(self.json(SIMROB, "completion", shell)["script"])

    def test_bash(self):
        def offered(line):
            words = line.split(" ")
            return self.call("bash", "-c", f"""
                source ./script; COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
                _simrob simrob {shlex.join([words[-1], words[-2]])}
                for word in "${{COMPREPLY[@]}}"; do echo "$word"; done""").stdout.splitlines()
        self.save_script("bash")
        self.assert_completes(offered)

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish(self):
        def offered(line):
            printed = self.call("fish", "--no-config", "-c", f"source ./script; complete -C '{line}'").stdout
            words = [row.split("\t")[0] for row in printed.splitlines()]
            return [word for word in words if word.startswith(line.split(" ")[-1])]  # fish also matches loosely
        self.environment["HOME"] = str(self.folder)
        self.save_script("fish")
        self.assert_completes(offered)

    def test_an_unknown_shell_is_refused(self):
        self.assertIn("bash, zsh, fish", self.call(SIMROB, "completion", "csh", status=2).stderr)
