#!/usr/bin/env python3
"""Times the window: its first frame, its frame rate, and whether the simulation keeps up with the clock.

    xvfb-run -a -s '-screen 0 1280x720x24' tests/bench/window.py parking [any options of `simrob run`]
"""
import argparse
import os
import statistics
import subprocess
import time
from typing import NamedTuple

from seeds import DEFAULT_PROGRAM


class Frame(NamedTuple):
    clock: float  # s, monotonic
    simulated: float
    resolution: float


def watch(arguments: list[str], seconds: float) -> list[Frame]:
    """Until the run ends, or has lasted so long."""
    frames: list[Frame] = []
    with subprocess.Popen([DEFAULT_PROGRAM, "run", *arguments], env=os.environ | {"SIMROB_LOG_FRAMES": "1"},
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as program:
        assert program.stderr
        for line in program.stderr:
            if not line.startswith("frame:"):
                continue
            frame = Frame(*map(float, line.split()[1:]))
            if frame.simulated > seconds or frames and 0 < frame.simulated == frames[-1].simulated:
                break
            frames.append(frame)
        program.kill()
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=20)
    options, passed_on = parser.parse_known_args()
    start = time.monotonic()
    frames = watch(passed_on, options.seconds)
    if len(frames) < 3:
        parser.error("no frames were drawn; is there a display?")
    first, last = frames[1], frames[-2]
    span = last.clock - first.clock
    each_second = [sum(second <= frame.clock - first.clock < second + 1 for frame in frames)
                   for second in range(int(span))]
    print(f"first frame after {frames[0].clock - start:.2f} s\n"
          f"{(len(frames) - 3) / span:.1f} frames/s, and {min(each_second)} in the worst second\n"
          f"the scene's resolution: median {statistics.median(frame.resolution for frame in frames):.1f}\n"
          f"simulated seconds to a real one: {(last.simulated - first.simulated) / span:.3f}")


if __name__ == "__main__":
    main()
