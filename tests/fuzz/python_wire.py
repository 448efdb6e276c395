"""Gives the Python SDK's reader of messages all the inputs that libFuzzer has found for the target `wire`."""
import contextlib
import pathlib
import struct
import sys

from simrob import _wire
from simrob._robot import Robot

robots = 0
for file in pathlib.Path(sys.argv[1]).iterdir():
    print(file, flush=True)
    with contextlib.suppress(struct.error, ValueError, LookupError):  # its refusals
        Robot(_wire.Message(file.read_bytes()[8:]))
        robots += 1
assert robots > 0, "it accepts not even the seed"
