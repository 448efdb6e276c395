"""Lets `simrob drive` drive a sketch in the rig. The rig is wired from the manual's tables, so they are tested too."""
import csv
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Mapping = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SIMROB_BUILD_DIR", ROOT / "build"))
SIMROB = str(BUILD / "bin/simrob")
MICROPYTHON = BUILD / "devices/bin/micropython"  # `./dev test-devices` installs it
PATIENCE = 300  # s


@dataclass(frozen=True)
class Sketch:
    name: str
    robot: str
    scenario: str
    seconds: int  # that its controller gets in that scenario
    hardware: dict[str, Mapping]  # what the rig needs besides pins, by kind and name
    script: str = ""  # for MicroPython, in place of a sketch

    def firmware(self) -> Mapping:
        if self.script:
            return {"firmware": f"{ROOT}/sdk/firmware/python/{self.script}", "micropython": str(MICROPYTHON)}
        return {"firmware": f"{BUILD}/tests/firmware/{self.name}.elf"}

    def wiring(self) -> list[Mapping]:
        page = ROOT / "docs" / ("python-devices.md" if self.script else "firmware.md")
        section = page.read_text().split(f"### {self.name}\n")[1].split("###")[0]
        items = []
        for kind, name, pins in re.findall(r"^\| (\w+) `(\w+)` \| (.+) \|$", section, re.MULTILINE):
            item = {"kind": kind.lower(), "name": name, **dict(pin.split() for pin in pins.lower().split(", "))}
            items.append(item | self.hardware.get(f"{kind.lower()} {name}", {}))
        return items


def motor(top_speed: float, dead_band: float) -> Mapping:
    return {"top_speed": top_speed, "dead_band": dead_band, "lag": 0.08}


# No motor is as its sketch supposes: 21 rad/s (42 in Car), with a dead band of 0.2 and a lag of 0.06 s.
ROVER = Sketch("Rover", "uno_rover", "playpen", 60, {
    "motor left": motor(17, 0.26), "encoder left": {"name": "wheels", "wheels": [0]},
    "motor right": motor(24, 0.16), "encoder right": {"name": "wheels", "wheels": [1]}})
CAR = Sketch("Car", "uno_car", "model_street", 80, {
    "motor drive": motor(35, 0.26), "encoder drive": {"name": "wheels", "wheels": [2, 3]},
    "servo steering": {"pulse_per_degree": 15}})
KIT_CAR = Sketch("KitCar", "kit_car", "playpen", 60, {
    "motor left": motor(20, 0.21), "motor right": motor(21.5, 0.2), "servo pan": {"pulse_per_degree": 10}})
PICO_CAR = replace(CAR, name="PicoCar", script="pico_car.py")
SKETCHES = {sketch.name: sketch for sketch in (ROVER, CAR, KIT_CAR, PICO_CAR)}


@dataclass(frozen=True)
class Run:
    truth: Mapping  # the rig's report
    host: Mapping  # what `simrob drive --json` printed
    trace: list[dict[str, str]]

    def log(self, name: str, since: float = 0, until: float = float("inf")) -> list[float]:
        """A true value in each physics step between these times."""
        log = self.truth["log"]
        return [value for time, value in zip(log["time"], log[name]) if since <= time <= until]


def read_trace(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def drive(sketch: Sketch, scenario: Mapping, host_arguments: Sequence[str], **setup: Any) -> Run:
    """`scenario` is the rig's world. `setup` has more keys for the rig, or others in place of the usual ones."""
    with tempfile.TemporaryDirectory() as scratch:
        link, report, trace = f"serial:{scratch}/port", Path(scratch, "report.json"), Path(scratch, "trace.csv")
        usual = {**sketch.firmware(), "scenario": scenario, "robot": sketch.robot, "wiring": sketch.wiring(),
                 "link": link, "report": str(report)}
        with subprocess.Popen([BUILD / "tests/firmware/firmware_rig", json.dumps(usual | setup)],
                              stdout=subprocess.PIPE, text=True) as rig:
            try:
                if rig.stdout is None or "ready\n" not in rig.stdout:
                    raise RuntimeError("the rig did not start")
                host = subprocess.run([SIMROB, "drive", *host_arguments, "--link", link, "--trace", str(trace),
                                       "--headless", "--json"], capture_output=True, text=True, timeout=PATIENCE)
                if not host.stdout:
                    raise RuntimeError(host.stderr)
                rig.wait(PATIENCE)
            finally:
                rig.kill()
        return Run(json.loads(report.read_text()), json.loads(host.stdout), read_trace(trace))


def do_task(sketch: Sketch, seed: int, **setup: Any) -> Run:
    """The sketch's bundled scenario, with its bundled controller. The rig's clock also counts the handshake."""
    scenario = {"extends": sketch.scenario, "duration": sketch.seconds + 1}
    arguments = [sketch.scenario, "--robot", sketch.robot, "--seed", str(seed), "--duration", str(sketch.seconds)]
    return drive(sketch, scenario, arguments, seed=seed, **setup)
