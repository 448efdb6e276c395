#!/usr/bin/env python3
"""Opens other people's robots, and checks that each stands still, drives 1 m and turns a quarter turn.

    PYTHONPATH=build/python tests/bench/robots.py LIST.csv [NAME...]

The list has the columns name, path and kind, and may have wheel_radius, track, wheelbase, meshes_present and
xacro_args. A kind is differential, skid, ackermann, tricycle, four_wheel_steering, mecanum, omni, legged or other.
"""
import csv
import json
import math
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import simrob

SIMROB = Path(__file__).resolve().parents[2] / "build/bin/simrob"
DRIVES = {"tricycle": "ackermann", "four_wheel_steering": "ackermann", "legged": "none"}
TOLERANCE = 0.05


def misreading(row: dict[str, str], drive: dict[str, Any]) -> str:
    if row["kind"] != "other" and drive["type"] != DRIVES.get(row["kind"], row["kind"]):
        return f"{drive['type']} for {row['kind']}"
    wrong = [f"{key} {drive[key]:.4g} for {row[key]}" for key in ("wheel_radius", "track", "wheelbase")
             if row.get(key) and drive["type"] != "none" and abs(drive[key] / float(row[key]) - 1) > TOLERANCE]
    return ", ".join(wrong)


def hold(sim: simrob.Simulation, seconds: float, command: Any = None) -> dict[str, float]:
    """Returns the pose at the end."""
    if command is not None:
        simrob.Send_Command(sim.robot(), command)
    for _ in range(round(seconds * 10)):
        sim.step()
    return dict(sim.truth()["robots"][0]["pose"])


def distance(one: dict[str, float], other: dict[str, float]) -> float:
    return math.dist(*[[pose[axis] for axis in "xyz"] for pose in (one, other)])


def flaw_in_motion(model: dict[str, Any]) -> str:
    sim = simrob.Simulation({"robots": [{"model": model}], "noise": False, "duration": 1000}, manual=True)
    robot = sim.robot()
    body = robot.description
    settled, later = hold(sim, 3), hold(sim, 2)
    if distance(settled, later) > 0.01 or max(abs(later["pitch"]), abs(later["roll"])) > math.radians(20):
        return (f"it moves {distance(settled, later):.3f} m at rest, with pitch {math.degrees(later['pitch']):.0f} "
                f"and roll {math.degrees(later['roll']):.0f} deg")
    if body.wheel_count == 0:
        return ""

    seconds = math.ceil(1 / min(0.2, body.max_speed / 2))
    speed = 1 / seconds
    hold(sim, seconds, simrob.arc(robot, speed, 0))
    ahead = hold(sim, 2, simrob.arc(robot, 0, 0))
    if abs(distance(later, ahead) - 1) > TOLERANCE or abs(ahead["y"] - later["y"]) > TOLERANCE:
        return f"it drives to ({ahead['x'] - later['x']:.3f}, {ahead['y'] - later['y']:.3f})"

    if robot.moves_sideways:
        hold(sim, seconds, simrob.move(0, speed, 0))
        aside = hold(sim, 2, simrob.move(0, 0, 0))
        if math.hypot(aside["x"] - ahead["x"], aside["y"] - ahead["y"] - 1) > TOLERANCE:
            return f"it moves sideways by ({aside['x'] - ahead['x']:.3f}, {aside['y'] - ahead['y']:.3f})"

    if robot.steers:
        angle = min(0.3, body.max_steer)
        length = math.pi / 2 * body.wheelbase / math.tan(angle)
        seconds = math.ceil(length / min(0.5, body.max_speed / 2))
        hold(sim, 2 + angle / body.max_steer_rate, simrob.steer(0, angle))
        hold(sim, seconds, simrob.steer(length / seconds, angle))
        turned = hold(sim, 2, simrob.steer(0, angle))
    else:
        seconds = math.ceil(math.pi / 2 / min(0.4, body.max_turn_rate / 2))
        hold(sim, seconds, simrob.turn(0, math.pi / 2 / seconds))
        turned = hold(sim, 2, simrob.turn(0, 0))
    turn = math.degrees(turned["yaw"] - ahead["yaw"])
    return f"it turns {turn:.1f} deg" if abs(turn / 90 - 1) > TOLERANCE else ""


def try_robot(row: dict[str, str], folder: Path) -> tuple[str, str]:
    """The verdict, and its cause."""
    arguments = dict(word.split(":=") for word in row.get("xacro_args", "").split())
    model = {"urdf": {"file": row["path"], "args": arguments}}
    (folder / "robot.json").write_text(json.dumps(model))
    inspected = subprocess.run([SIMROB, "inspect", folder / "robot.json", "--json"], capture_output=True, text=True)
    if inspected.returncode != 0:
        return "refused", inspected.stderr[inspected.stderr.find("error:"):].strip()
    if wrong := misreading(row, json.loads(inspected.stdout)["drive"]):
        return "misread", wrong
    try:
        flaw = flaw_in_motion(model)
    except simrob.Error as error:
        flaw = str(error)
    return "flawed" if flaw else "good", flaw


def main() -> None:
    warnings.simplefilter("ignore")
    verdicts: Counter[str] = Counter()
    with open(sys.argv[1], newline="") as rows, tempfile.TemporaryDirectory() as folder:
        for row in csv.DictReader(rows):
            if row.get("meshes_present", "yes") != "yes" or row["name"] not in (sys.argv[2:] or [row["name"]]):
                continue
            verdict, cause = try_robot(row, Path(folder))
            verdicts[verdict] += 1
            print(f"{row['name']}: {verdict} {cause:.400}", flush=True)
    print(f"of {verdicts.total()}:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))


if __name__ == "__main__":
    main()
