"""boot.py FIRMWARE: runs that under MicroPython, with the pins and the clock of the rig."""
import sys

import machine

sys.modules["time"] = machine
sys.path.append(sys.argv[1].rpartition("/")[0])
machine.take_news()
with open(sys.argv[1]) as firmware:
    exec(firmware.read(), {"__name__": "__main__"})
