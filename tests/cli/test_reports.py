"""The reports of one step add up and keep their units, in every language."""
import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from program import ProgramTest, compile_plugin

FIRST_RELEASE = Path(__file__).resolve().parents[1] / "sdk/first_release"

# Each sends three reports in its first step, and one in its second.
IN_PYTHON = """
from simrob import Drawing, Get_Sensors, Send_Report
def step(robot):
    if Get_Sensors(robot).time > 0:
        return Send_Report(robot, values={"b": 9})
    Send_Report(robot, "first", {"a": 1, "b": 2}, [Drawing("kept", [(1, 0)]), Drawing("redrawn", [(111, 0)])],
                units="s")
    Send_Report(robot, "second", {"b": 3, "c": 4}, [Drawing("redrawn", [(222, 0)])], units={"c": "m/s²"})
    Send_Report(robot, values={"d": 5})
"""
IN_CPP = """
#include <simrob/controller.hpp>
struct Reporter {
    simrob::Status step(simrob::Robot& robot) {
        if (Get_Sensors(robot).time() > 0) {
            Send_Report(robot, {"", {{"b", 9}}});
            return simrob::Status::running;
        }
        Send_Report(robot, {"first", {{"a", 1}, {"b", 2}}, {{"kept", {{1, 0, 0}}}, {"redrawn", {{111, 0, 0}}}},
                            {}, {{"b", "s"}, {"a", "s"}}});
        Send_Report(robot, {"second", {{"b", 3}, {"c", 4}}, {{"redrawn", {{222, 0, 0}}}}, {}, {{"c", "m/s²"}}});
        Send_Report(robot, {"", {{"d", 5}}});
        return simrob::Status::running;
    }
};
SIMROB_CONTROLLER(Reporter, "")
"""
IN_C = """
#include "HEADER"
#define VALUE(name, value) &(SimrobNamedValue){sizeof(SimrobNamedValue), name, value}
#define DOT(name, x) &(SimrobDrawing){sizeof(SimrobDrawing), 1, name, "points", (double[]){x, 0, 0}}
static int32_t step(SimrobContext* robot, void* state) {
    const SimrobNamedValue* v[] = {VALUE("a", 1), VALUE("b", 2), VALUE("b", 3), VALUE("c", 4), VALUE("d", 5),
                                   VALUE("b", 9)};
    const SimrobDrawing* d[] = {DOT("kept", 1), DOT("redrawn", 111), DOT("redrawn", 222)};
    if (Get_Sensors(robot)->time > 0) {
        Send_Report(robot, &(SimrobReport){sizeof(SimrobReport), 0, 1, 0, v + 5, 0});
        return SIMROB_RUNNING;
    }
    Send_Report(robot, &(SimrobReport){sizeof(SimrobReport), "first", 2, 2, v, d});
    Send_Report(robot, &(SimrobReport){sizeof(SimrobReport), "second", 2, 1, v + 2, d + 2});
    Send_Report(robot, &(SimrobReport){sizeof(SimrobReport), 0, 1, 0, v + 4, 0});
    return SIMROB_RUNNING;
}
const SimrobPlugin* simrob_plugin(void) {
    static const SimrobPlugin plugin = {.abi_version = SIMROB_ABI_VERSION, .size = sizeof plugin, .step = step};
    return &plugin;
}
""".replace("HEADER", str(FIRST_RELEASE / "simrob/controller.h"))


class Reports(ProgramTest):
    def assert_reports_add_up(self, controller, units=("s", "", "m/s²", "")):
        for options in ((), ("--in-process",)):
            self.simrob("run", self.write("s.yaml", "robots: [{}]\nduration: 0.2"), "--controller", controller,
                        "--trace", "run.csv", "--record", "run.db", *options)
            rows = [[row["state"], *(row[f"report.{name}"] for name in "abcd")]
                    for row in csv.DictReader(self.read("run.csv").splitlines())]
            self.assertEqual(rows, [["second", "1", "3", "4", "5"], ["", "", "9", "", ""]])
            with closing(sqlite3.connect(self.folder / "run.db")) as recording:
                stored = recording.execute("SELECT report FROM states WHERE tick = 0").fetchone()[0]
            self.assertEqual([stored.count(word) for word in ("kept", "redrawn", "111", "222")], [1, 1, 0, 1])
            self.assertEqual({value["name"]: value["unit"] for value in json.loads(stored)["values"]},
                             dict(zip("abcd", units)))

    def test_in_python(self):
        self.assert_reports_add_up(self.write("my.py", IN_PYTHON))

    def test_in_cpp(self):
        compile_plugin(self.folder / self.write("my.cpp", IN_CPP), self.folder / "my.so")
        self.assert_reports_add_up("my.so")

    def test_in_c_with_the_first_header(self):
        compile_plugin(self.folder / self.write("my.c", IN_C), self.folder / "my.so")
        self.assert_reports_add_up("my.so", units=[""] * 4)
