"""Recording, replaying and exporting."""
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from program import BUILD, SIMROB, ProgramTest, wait_until

YARD = """duration: 4
world:
  objects:
    - {mesh: models/van.3ds, at: [4, 0], landmark: 3}
    - {box: [0.3, 0.3, 0.3], path: {points: [[1, 2, 0.15], [3, 2, 0.15]], speed: 1}}
robots:
  - {name: rob, model: puck, controller: my.py, params: {speed: 8cm/s},
     servos: [{name: pan}], sensors: [{name: marks, type: landmark, rate: 3, latency: 0.2, sigma: 0.1}]}
  - {name: friend, model: pioneer, at: [0, -2], controller: avoid}
"""
SCRIPT = """import os, simrob
PARAMS = [simrob.Param("speed", "speed", 0.01)]
def step(robot):
    sensors = simrob.Get_Sensors(robot)
    simrob.Send_Command(robot, simrob.turn(robot.number("speed"), sensors["marks"][1] / 10))
    simrob.Send_Command(robot, simrob.aim("pan", robot.seed % 7 / 10))
    simrob.Send_Report(robot, "=a,\\n", {"t": sensors.time, "far": float("inf")})
    if round(sensors.time * 10) == TICK: ACTION
"""


class Recording(ProgramTest):
    def script(self, tick=-1, action="pass", name="my.py"):
        return self.write(name, SCRIPT.replace("TICK", str(tick)).replace("ACTION", action))

    def yard(self):
        shutil.copytree(BUILD / "share/simrob/worlds/meshes", self.folder / "models", dirs_exist_ok=True)
        return self.write("yard.yaml", YARD)

    def query(self, sql, name="run.db"):
        with closing(sqlite3.connect(self.folder / name)) as database, database:
            return database.execute(sql).fetchall()

    def test_it_opens_without_the_original_files_and_exports_the_trace(self):
        self.script()
        result = self.json("run", self.yard(), "--seed", "5", "--record", "run.db", "--trace", "run.csv")
        trace = self.read("run.csv")
        shutil.rmtree(self.folder / "models")
        for name in ("yard.yaml", "my.py", "run.csv"):
            (self.folder / name).unlink()
        self.assertEqual([path.name for path in self.folder.iterdir()], ["run.db"])

        self.assertEqual(self.simrob("export", "run.db").stdout, trace)
        self.assertEqual(self.json("replay", "run.db"), result)
        described = self.json("inspect", "run.db")
        self.assertEqual((described["seed"], described["ticks"], described["outcome"]), (5, 40, "timeout"))
        self.assertEqual(self.query("SELECT content FROM sources WHERE path = 'yard.yaml'"), [(YARD,)])
        self.assertEqual(self.query("SELECT x FROM states WHERE tick = 40 AND robot = 1"),
                         [(result["robots"][1]["pose"]["x"],)])

    def test_replay_names_the_first_tick_at_which_a_controller_differs(self):
        self.script()
        self.simrob("run", self.yard(), "--record", "run.db")
        same = self.json("replay", "run.db", "--controller", "my.py", "--controller", "friend=avoid")
        self.assertEqual(same, {"outcome": "same", "ticks": 40})

        for action, field in [("simrob.Send_Command(robot, simrob.turn(0.0801, sensors['marks'][1] / 10))", "speed"),
                              ("simrob.Send_Command(robot, simrob.aim('pan', 1))", "pan"),
                              ("return simrob.Status.DONE", "status")]:
            found = self.json("replay", "run.db", "--controller", self.script(17, action, field + ".py"), status=1)
            self.assertEqual((found["tick"], found["time"], found["robot"], found["field"]), (17, 1.7, "rob", field))
        self.simrob("replay", "run.db", "--controller", "speed.py", "--tolerance", "0.001")
        stopped = self.simrob("replay", "run.db", "--controller", "my.py", "--param", "speed=0", status=1)
        self.assertIn("tick 0", stopped.stdout)
        self.assertIn("did you mean friend",
                      self.simrob("replay", "run.db", "--controller", "fiend=avoid", status=2).stderr)

    def test_after_a_crash_the_recording_is_whole_and_shows_the_fix(self):
        self.script(100, "os.abort()")
        self.simrob("run", self.yard(), "--duration", "12", "--record", "run.db", status=3)
        self.assertEqual(self.query("SELECT tick FROM states WHERE progress = 'failed' LIMIT 1"), [(100,)])
        self.assertEqual(self.json("replay", "run.db")["outcome"], "controller_error")
        self.assertEqual(self.json("replay", "run.db", "--controller", "my.py", status=3)["tick"], 100)

        self.simrob("replay", "run.db", "--controller", "friend=avoid")
        self.script()
        fixed = self.json("replay", "run.db", "--controller", "my.py", status=1)
        self.assertEqual((fixed["tick"], fixed["recorded"], fixed["replayed"]), (100, "failed", "running"))
        self.simrob("run", "yard.yaml", "--duration", "12")

    def test_it_is_readable_to_its_last_second_after_kill_9(self):
        self.script(73, "print('now', flush=True); import time; time.sleep(1000)")
        host = self.start("run", self.yard(), "--duration", "100", "--record", "run.db", "--step-budget", "1h")
        wait_until(lambda: "now" in self.read("err"))
        host.send_signal(signal.SIGKILL)
        host.wait()
        (self.folder / "run.db-journal").unlink(missing_ok=True)  # as if only the one file had been copied
        replayed = self.json("replay", "run.db")
        self.assertEqual(replayed["outcome"], "cut_short")
        self.assertGreater(replayed["sim_time"], 7.3 - 1)
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])

    def test_a_reader_does_not_stop_a_run_that_is_being_recorded(self):
        self.script(30, "print('now'); [0 for _ in iter(lambda: os.path.exists('go'), True)]\n"
                        "    if sensors.time > 3.85: print('late')")
        host = self.start("run", self.yard(), "--record", "run.db", "--step-budget", "1h")
        wait_until(lambda: "now" in self.read("err"))
        self.assertEqual(self.json("replay", "run.db")["outcome"], "cut_short")
        with closing(sqlite3.connect(self.folder / "run.db")) as reader:
            rows = reader.execute("SELECT * FROM states")
            self.write("go", "")
            wait_until(lambda: "late" in self.read("err"))
            rows.close()
        self.assertEqual(host.wait(60), 0)
        self.assertEqual(self.json("inspect", "run.db")["ticks"], 40)

    def test_a_full_disk_leaves_what_was_recorded_or_the_old_file(self):
        def record(most_bytes):
            def limit():
                resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
            finished = subprocess.run([SIMROB, "run", "line", "--headless", "--in-process", "--record", "run.db",
                                       "--duration", "1h"], cwd=self.folder, capture_output=True, text=True,
                                      preexec_fn=limit)
            self.assertEqual(finished.returncode, 4, finished.stderr)
            return finished.stderr

        errors = record(4_000_000)
        held = self.json("inspect", "run.db")["sim_time"]
        self.assertGreater(held, 10)
        self.assertIn(f"holds the run up to {held:.1f} s", errors)
        record(90_000)
        self.assertEqual(self.json("inspect", "run.db")["sim_time"], held)

    def test_other_files_and_other_formats_are_refused_and_inputs_are_not_overwritten(self):
        self.simrob("run", "line", "--duration", "1", "--set", "task=null", "--record", "run.db")
        self.assertIn("not a recording", self.simrob("replay", self.write("a.txt", "text"), status=2).stderr)
        self.assertIn("simrob replay", self.simrob("run", "run.db", status=2).stderr)
        self.assertIn("overwrite an input", self.simrob("export", "run.db", "--out", "run.db", status=2).stderr)
        self.assertIn("overwrite an input", self.simrob("run", "line", "--record", self.script(), status=2).stderr)
        self.query("CREATE TABLE marks (points)", "marks.db")
        for option, name in [("--record", "a.txt"), ("--record", "marks.db"), ("--trace", "a.txt")]:
            self.assertIn("of another kind", self.simrob("run", "line", option, name, status=2).stderr)
        self.assertIn("another output",
                      self.simrob("run", "line", "--record", "./same", "--trace", "same", status=2).stderr)
        for _ in range(2):
            self.simrob("export", "run.db", "--out", "table.txt")
        self.query("PRAGMA user_version = 4")
        self.assertIn("update SimRob", self.simrob("export", "run.db", status=2).stderr)
        self.query("PRAGMA user_version = 1")
        self.assertRegex(self.simrob("export", "run.db", status=2).stderr, "run.db.*format 1.*record the run again")

    def test_a_damaged_recording_exports_or_is_refused(self):
        whole = self.stored_recording()
        chance = random.Random(1)
        statuses = set()
        for _ in range(60):
            damaged = bytearray(whole[:chance.choice([len(whole), len(whole), chance.randrange(len(whole))])])
            used = [place for place, byte in enumerate(damaged) if byte]
            for place in chance.sample(used, min(chance.randint(1, 3), len(used))):
                damaged[place] = chance.choice(b"\x00\xff19-[")
            (self.folder / "bad.db").write_bytes(damaged)
            statuses.add(subprocess.run([SIMROB, "export", "bad.db"], cwd=self.folder, capture_output=True).returncode)
        self.assertEqual(statuses, {0, 2})

    def stored_recording(self):
        with closing(sqlite3.connect(self.folder / "old.db")) as database:
            database.executescript(Path(__file__).with_name("recording_format_2.sql").read_text())
        return (self.folder / "old.db").read_bytes()

    def test_a_stored_recording_still_opens(self):
        self.stored_recording()
        rows = self.simrob("export", "old.db").stdout.splitlines()
        last = dict(zip(rows[0].split(","), rows[-1].split(",")))
        self.assertEqual((last["t"], last["command.speed"]), ("0.1", "0.5"))
        self.assertAlmostEqual(float(last["front"]), 1.95)
        self.assertEqual(self.json("replay", "old.db", "--controller", "constant")["ticks"], 2)
