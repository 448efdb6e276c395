"""What a kill leaves, and two runs that write one file."""
import csv
import json
import signal

from program import ProgramTest, wait_until

# It reports a new value after 20 steps, and takes its time.
SLOW = """import time, simrob
steps = 0
def step(robot):
    global steps
    steps += 1
    time.sleep(0.05)
    simrob.Send_Report(robot, "going", {"late": steps} if steps > 20 else {})
"""
TRAIN = ("train", "--scenario", "parking", "--set", "duration=4", "--episodes", "6", "--rounds", "4", "--steps", "6")


class Interruption(ProgramTest):
    def rows(self):
        path = self.folder / "t.csv"
        return list(csv.reader(path.read_text().splitlines())) if path.exists() else []

    def test_a_killed_run_leaves_a_whole_trace_and_a_second_run_is_refused_meanwhile(self):
        command = ("run", "office", "--controller", self.write("slow.py", SLOW), "--trace", "t.csv", "--record", "t.db")
        run = self.start(*command)
        wait_until(lambda: len(self.rows()) > 40)
        for second in (command[:6], ("run", "office", "--record", "./t.db"), ("export", "t.db", "--out", "t.csv")):
            self.assertIn("another run is writing", self.simrob(*second, status=2).stderr)
        run.kill()
        run.wait()
        header, *rows = self.rows()
        self.assertEqual({len(row) for row in rows}, {len(header)})
        self.assertEqual([row[header.index("report.late")] for row in rows],
                         [""] * 20 + [str(step) for step in range(21, len(rows) + 1)])
        self.simrob("run", "office", "--duration", "1", "--trace", "t.csv", status=1)
        self.assertEqual(len(self.rows()), 11)

    def test_a_training_goes_on_to_the_same_weights(self):
        whole = self.json(*TRAIN, "--out", "a.weights")
        weights = self.read("a.weights")
        for stop in (signal.SIGINT, signal.SIGKILL):
            training = self.start(*TRAIN, "--out", "a.weights", "-j", "1")
            wait_until(lambda: "round 2 of" in self.read("err"))
            training.send_signal(stop)
            training.wait()
            self.assertIn("up to round", json.loads(self.read("a.weights"))["command"])
            resumed = self.simrob(*TRAIN, "--out", "a.weights", "--json")
            self.assertNotIn("round 1 of", resumed.stderr)
            self.assertEqual((json.loads(resumed.stdout), self.read("a.weights")), (whole, weights))
            self.assertFalse((self.folder / "a.weights.checkpoint").exists())

    def test_a_training_with_other_options_starts_again(self):
        training = self.start(*TRAIN, "--out", "a.weights", "-j", "1")
        wait_until(lambda: "round 1 of" in self.read("err"))
        training.kill()
        training.wait()
        self.assertIn("round 1 of", self.simrob(*TRAIN, "--out", "a.weights", "--seed", "2").stderr)
