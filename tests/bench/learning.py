#!/usr/bin/env python3
"""Trains the policy of docs/gymnasium.md, and tests it on unseen rooms. Use a Python that has Stable-Baselines3.

    PYTHONPATH=build/python python tests/bench/learning.py FOLDER
"""
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEEDS = "10001..10200"


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    page = (ROOT / "docs/gymnasium.md").read_text()
    for code, name in re.findall(r"```python\n(# (\w+\.py)\n.*?)```", page, re.DOTALL):
        (folder / name).write_text(code)
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    paths = os.pathsep.join(os.path.abspath(path) for path in given if path)
    environment = os.environ | {"PYTHONPATH": paths, "SIMROB_PYTHON": sys.executable}

    start = time.monotonic()
    with open(folder / "train.log", "w") as log:
        subprocess.run([sys.executable, "train.py"], cwd=folder, env=environment, stdout=log, check=True)
    print(f"trained for {(time.monotonic() - start) / 60:.1f} minutes")
    command = [str(ROOT / "build/bin/simrob"), "batch", "clutter", "--controller=policy.py", "--seeds", SEEDS, "--json"]
    summary = json.loads(subprocess.check_output(command, cwd=folder, env=environment))
    print(f"{summary['successes']} of {summary['episodes']} unseen rooms")
    for failure in summary["variants"][0]["failures"]:
        print(f"  {failure['count']}: {failure['cause']}")


if __name__ == "__main__":
    main()
