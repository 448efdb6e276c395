#!/usr/bin/env python3
"""Times `simrob batch` on one core and on two, and watches the memory of its processes together.

    tests/bench/batch.py [--episodes 1000] [--many 10000]
"""
import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from seeds import DEFAULT_PROGRAM


def memory_of(process: str) -> int:
    """In kB, with its descendants. A page that several share counts once."""
    try:
        own = Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except (OSError, IndexError):  # it has just ended
        return 0
    return int(own) + sum(map(memory_of, children))


def measure(episodes: int, jobs: int, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(DEFAULT_PROGRAM), "batch", "parking", f"--seeds=1..{episodes}", f"-j{jobs}", "--out=results.db",
                   *options]
        start, memory = time.monotonic(), [0]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              text=True) as batch:
            while True:
                try:
                    summary = batch.communicate(timeout=0.5)[0]
                    break
                except subprocess.TimeoutExpired:
                    memory.append(memory_of(str(batch.pid)))
        seconds = time.monotonic() - start
    # Not the peak: a process that is being started shares its parent's memory, which then counts twice.
    late = statistics.median(memory[len(memory) * 3 // 4:])
    print(f"-j {jobs}: {seconds:.1f} s, {late / 1000:.0f} MB in its last quarter; {summary.splitlines()[0]}",
          flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--episodes", type=int, default=1000)
    parser.add_argument("--many", type=int, default=10_000, help="1 s episodes of a last batch, for its memory; or 0")
    options = parser.parse_args()
    print(f"two cores are {measure(options.episodes, 1) / measure(options.episodes, 2):.2f} times as fast")
    if options.many:
        measure(options.many, 2, "--duration=1")


if __name__ == "__main__":
    main()
