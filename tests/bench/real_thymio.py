#!/usr/bin/python3
"""Calibrates a robot file on a real Thymio's odometry, and compares the drift of the simulated robot with the real one.

    PYTHONPATH=build/python tests/bench/real_thymio.py thymio_random_long.csv

The file has 10 rows a second of true x, y and heading, and then those of the odometry. It is cut into drives of 5 s.
The even ones are for `calibrate` and the odd ones for the comparison, and then the other way round.
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import simrob
from numpy.typing import NDArray

Floats = NDArray[np.float64]
SIMROB = Path(__file__).resolve().parents[2] / "build/bin/simrob"
ROWS = 50
RADIUS, TRACK = 0.022, 0.095
THYMIO = {"drive": {"type": "differential", "track": TRACK, "wheel_radius": RADIUS, "max_speed": 1, "noise": 0.1}}
REPLAYER = """import simrob
PARAMS = [simrob.Param("speeds", "numbers")]
def step(robot):
    speeds = robot.numbers("speeds")[2 * round(10 * simrob.Get_Sensors(robot).time):]
    if not speeds:
        return simrob.Status.DONE
    simrob.Send_Command(robot, simrob.wheels(*speeds[:2]))
"""


def end_of(poses: Floats) -> Floats:
    """Seen from the first."""
    place = complex(*(poses[-1, :2] - poses[0, :2])) * np.exp(-1j * poses[0, 2])
    return np.array([place.real, place.imag, poses[-1, 2] - poses[0, 2]])


def read_drives(path: str) -> list[tuple[Floats, Floats]]:
    """Each has its wheels' speeds, and its true end. Those in which the robot stands, or is carried, are left out."""
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    rows[:, [2, 5]] = np.unwrap(rows[:, [2, 5]], axis=0)
    steps = np.array([end_of(rows[i:i + 2, 3:]) for i in range(len(rows) - 1)])
    forward = steps[:, 0] * np.cos(steps[:, 2] / 2) + steps[:, 1] * np.sin(steps[:, 2] / 2)
    speeds = 10 * (forward[:, None] + np.outer(steps[:, 2], [-TRACK / 2, TRACK / 2])) / RADIUS
    is_carried = np.convolve(np.hypot(*np.diff(rows[:, :2], axis=0).T) > 0.03, np.ones(31), "same") > 0
    return [(speeds[i:i + ROWS], end_of(rows[i:i + ROWS + 1, :3])) for i in range(0, len(speeds) - ROWS, ROWS)
            if not is_carried[i:i + ROWS].any() and np.abs(speeds[i:i + ROWS]).mean() > 0.5]


def calibrate(drives: list[tuple[Floats, Floats]], folder: Path) -> dict[str, Any]:
    """A recording needs only the odometry, so an exact robot that turns its wheels alike makes it."""
    (folder / "thymio.json").write_text(json.dumps(THYMIO))
    (folder / "replayer.py").write_text(REPLAYER)
    options = []
    for number, (speeds, (x, y, turn)) in enumerate(drives):
        robot = {"model": "thymio.json", "controller": "replayer.py", "params": {"speeds": speeds.ravel().tolist()}}
        scenario = {"robots": [robot], "noise": 0, "physics": {"engine": "kinematic"}}
        (folder / "drive.json").write_text(json.dumps(scenario))
        subprocess.run([SIMROB, "run", "drive.json", "--headless", "--record", f"{number}.db"], cwd=folder, check=True,
                       capture_output=True)
        options += ["--drive", f"{number}.db:x={x},y={y},turn={turn}rad"]
    return dict(json.loads(subprocess.check_output(
        [SIMROB, "calibrate", "thymio.json", *options, "--out", "fitted.yaml", "--json"], cwd=folder))["drive"])


def simulate(model: Path, speeds: Floats, seed: int) -> tuple[Floats, Floats]:
    """The true end, and that of the odometry."""
    with simrob.Simulation({"robots": [{"model": str(model)}], "physics": {"engine": "kinematic"}}, seed=seed,
                           manual=True) as sim:
        for left, right in speeds:
            simrob.Send_Command(sim.robot(), simrob.wheels(left, right))
            sim.step()
        pose, odometry = sim.truth()["robots"][0]["pose"], np.array(simrob.Get_Sensors(sim.robot()).odometry()[:3])
        turn = odometry[2] + (pose["yaw"] - odometry[2] + np.pi) % (2 * np.pi) - np.pi
        return np.array([pose["x"], pose["y"], turn]), odometry


def main() -> None:
    drives = read_drives(sys.argv[1])
    real, simulated = [], []
    for half in (0, 1):
        with tempfile.TemporaryDirectory() as folder:
            print({key: round(fit["value"], 4) for key, fit in calibrate(drives[half::2], Path(folder)).items()})
            for number, (speeds, true_end) in enumerate(drives[1 - half::2]):
                ends = [simulate(Path(folder, "fitted.yaml"), speeds, 100 * number + seed) for seed in range(20)]
                real.append(true_end - ends[0][1])
                simulated += [truth - odometry for truth, odometry in ends]
    for name, columns, unit in (("position", [0, 1], 1000), ("heading", [2], 180 / np.pi)):
        ours, theirs = (unit * np.sqrt((np.array(errors)[:, columns]**2).sum(axis=1).mean())
                        for errors in (simulated, real))
        print(f"RMS drift in {name} (mm or deg) over {len(real)} drives: real {theirs:.2f}, simulated {ours:.2f}, "
              f"{ours / theirs - 1:+.0%}")


if __name__ == "__main__":
    main()
