"""Runs one workload in one simulator, as a process of its own, and measures that from outside."""
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple, Optional, Sequence

from seeds import DEFAULT_PROGRAM
from workloads import Workload, enki_layout, mujoco_model, simrob_scenario

DRIVERS = DEFAULT_PROGRAM.parents[1] / "bench"
PERIOD = 0.1


class Run(NamedTuple):
    cpu: float  # s
    wall: float
    megabytes: float
    scans: int
    distance: float  # of all robots together
    result: dict[str, Any]


class Racer:
    def __init__(self, name: str, load: Workload) -> None:
        self.name, self.load = name, load

    def command(self, seconds: float) -> list[Any]:
        raise NotImplementedError

    def tally(self, result: dict[str, Any], _messages: str) -> tuple[int, float]:
        return result["scans"], result["distance"]

    def first_scan(self) -> list[float]:
        scan: list[float] = self.run(PERIOD).result["last_scan"]
        return scan

    def run(self, seconds: float) -> Run:
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
            start = time.perf_counter()
            process = subprocess.Popen(list(map(str, self.command(seconds))), stdout=output, stderr=messages)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            wall = time.perf_counter() - start
            output.seek(0)
            messages.seek(0)
            if process.returncode != 0:
                sys.exit(f"{self.name} failed on the {self.load.name}: {messages.read()}{output.read(500)}")
            result = json.load(output)
            return Run(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * 1024 / 1e6,
                       *self.tally(result, messages.read()), result)

    def speeds(self) -> tuple[float, float]:
        """Simulated seconds to a CPU second and to a real one, with the start-up taken off."""
        short, whole = self.run(PERIOD), self.run(self.load.seconds)
        due = round(self.load.seconds / PERIOD) * self.load.robot_count
        if whole.scans != due:
            sys.exit(f"{self.name} delivered {whole.scans} scans of {due} in the {self.load.name}")
        simulated = self.load.seconds - PERIOD
        return simulated / (whole.cpu - short.cpu), simulated / (whole.wall - short.wall)

    def final_pace(self) -> float:
        """The robots' mean speed over the last fifth of the run, in m/s."""
        seconds = self.load.seconds
        return (self.run(seconds).distance - self.run(0.8 * seconds).distance) / (0.2 * seconds * self.load.robot_count)


class SimRob(Racer):
    def __init__(self, engine: str, load: Workload, folder: Path, scenario: Optional[dict[str, Any]] = None,
                 options: Sequence[str] = ()) -> None:
        super().__init__(engine, load)
        scenario = scenario or simrob_scenario(load, engine)
        for robot in scenario["robots"]:
            robot.setdefault("controller", str(DRIVERS / "rule.so"))
        self.file = folder / f"{load.name}_{load.robot_count}_{engine}.json"
        self.file.write_text(json.dumps(scenario))
        self.options = options

    def command(self, seconds: float) -> list[Any]:
        return [DEFAULT_PROGRAM, "run", self.file, "--headless", "--json", "--in-process", "--duration", seconds,
                *self.options]

    def tally(self, result: dict[str, Any], messages: str) -> tuple[int, float]:
        return (sum(map(int, re.findall(r"scans: (\d+)", messages))),
                sum(robot["distance"] for robot in result["robots"]))

    def first_scan(self) -> list[float]:
        readings = self.run(0).result["robots"][0]["readings"]
        return [min(float(value), self.load.range) for name in readings if name != "odometry"
                for value in readings[name]]


class Peer(Racer):
    def __init__(self, name: str, load: Workload, folder: Path) -> None:
        super().__init__(name, load)
        self.file = folder / f"{load.name}.{'xml' if name == 'mujoco' else 'txt'}"
        self.file.write_text(mujoco_model(load) if name == "mujoco" else enki_layout(load))

    def command(self, seconds: float) -> list[Any]:
        return [DRIVERS / f"{self.name}_driver", self.file, round(seconds / PERIOD), self.load.beams, self.load.range]
