#!/usr/bin/env python3
"""Plants errors in bundled robots, and reports how closely `simrob calibrate` finds them.

Each is driven as docs/calibrating.md says, through `serve --lockstep` and `drive`, with all noise on. The tape reads
to a millimetre, and the protractor to a degree.

    tests/bench/calibration.py 1..100
"""
import argparse
import json
import math
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from seeds import DEFAULT_PROGRAM, seed_range

MANUAL = Path(__file__).resolve().parents[2] / "docs/calibrating.md"
PLANTED = {
    "pioneer": {"wheel_radius": 0.0975 * 1.03, "track": 0.33 * 1.05},
    "uno_rover": {"wheel_radius": 0.033 * 1.03, "track": 0.14 * 1.05},
    "kit_car": {"wheel_radius": 0.033 * 1.03, "track": 0.13 * 1.05},
    "uno_car": {"wheel_radius": 0.033 * 1.03, "steer_offset": math.radians(2)},
}
SPIN_RATE = 1.5  # rad/s
SECONDS = 12  # of each drive


class Floor:
    """Where a planted robot is driven and measured."""

    def __init__(self, program: str, folder: str, robot: str, repeats: int) -> None:
        self.program, self.folder, self.robot, self.repeats = program, folder, robot, repeats
        scenario = {"robots": [{"model": robot, "drive": PLANTED[robot]}]}
        Path(folder, "floor.yaml").write_text(json.dumps(scenario))
        Path(folder, "go.py").write_text(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[0])

    def simrob(self, *arguments: str) -> Any:
        command = [self.program, *arguments, "--json"]
        return json.loads(subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                         check=True).stdout)

    def drive(self, file: str, param: str, seed: int) -> Any:
        """Returns the true pose at the end."""
        serve = [self.program, "serve", "floor.yaml", "--link", "pty", "--lockstep", "--headless", "--json"]
        with subprocess.Popen([*serve, "--seed", str(seed)], cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, text=True) as server:
            assert server.stderr
            try:
                self.simrob("drive", self.robot, "--link", server.stderr.readline().split()[-1], "--headless",
                            "--controller", "go.py", "--param", param, "--param", f"seconds={SECONDS}",
                            "--record", file)
                return json.loads(server.communicate()[0])["robots"][0]["pose"]
            finally:
                server.kill()

    def measure(self, seed: int) -> list[str]:
        """Each kind of drive once, as options of `calibrate`."""
        end = self.drive(f"straight{seed}.db", "speed=0.25", 2 * seed)
        if "steer_offset" in PLANTED[self.robot]:
            return [f"--drive=straight{seed}.db:x={end['x']:.3f},y={end['y']:.3f}"]
        yaw = self.drive(f"spin{seed}.db", f"turn_rate={SPIN_RATE}", 2 * seed + 1)["yaw"]
        yaw += math.tau * round((SPIN_RATE * SECONDS - yaw) / math.tau)
        return [f"--drive=spin{seed}.db:turn={math.degrees(yaw):.0f}deg",
                f"--drive=straight{seed}.db:distance={math.hypot(end['x'], end['y']):.3f}"]

    def calibrate(self, seed: int) -> Any:
        seeds = range(seed * self.repeats, (seed + 1) * self.repeats)
        return self.simrob("calibrate", self.robot, *(option for one in seeds for option in self.measure(one)))


def report(floor: Floor, seeds: range) -> None:
    errors: dict[str, list[float]] = defaultdict(list)
    warned = 0
    for seed in seeds:
        result = floor.calibrate(seed)
        warned += bool(result["warnings"])
        for key, planted in PLANTED[floor.robot].items():
            value = result["drive"][key]["value"]
            errors[key].append(math.degrees(value - planted) if key == "steer_offset" else 100 * (value / planted - 1))
    print(f"{floor.robot}: {warned} of {len(seeds)} seeds drew a warning")
    for key, values in errors.items():
        unit = " deg" if key == "steer_offset" else "%"
        print(f"{key:>16}: rms error {math.hypot(*values) / math.sqrt(len(values)):.2f}{unit}, "
              f"worst {max(abs(x) for x in values):.2f}{unit}, {sum(abs(x) <= 0.5 for x in values)} within 0.5{unit}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seeds", type=seed_range, help="FIRST..LAST")
    parser.add_argument("--repeats", type=int, default=3, help="of each drive")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    options = parser.parse_args()
    for robot in PLANTED:
        with tempfile.TemporaryDirectory() as folder:
            report(Floor(str(options.program.resolve()), folder, robot, options.repeats), options.seeds)


if __name__ == "__main__":
    main()
