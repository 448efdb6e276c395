"""The Python device library under both interpreters: beside the C library, and over real ports."""
import binascii
import fcntl
import math
import os
import random
import socket
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/cli"))
from program import BUILD, ProgramTest  # noqa: E402

LIBRARY = ROOT / "sdk/firmware/python"
MOCK_PINS = {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
MICROPYTHON = BUILD / "devices/bin/micropython"
ENVIRONMENT = os.environ | {"PYTHONPATH": str(LIBRARY), "MICROPYPATH": str(LIBRARY), "PYTHONDONTWRITEBYTECODE": "1"}

# Each reads lines of "TIME HEX", and prints what it sends, its state and its motors.
IN_C = r"""
#include <stdio.h>
#include "simrob_device.h"
static void put(void* user, uint8_t byte) { printf("%02x", byte); }
static void actuate(void* user, uint8_t part, SimrobFrame* values) { *(int*)user += 1 + simrob_reals_left(values); }
int main(void) {
    int actuated = 0; uint8_t buffer[2048]; char hex[9000]; unsigned long long time; unsigned byte;
    const SimrobPart parts[] = {{SIMROB_ROLE_SENSOR, "wheels", "encoder", 2, 96},
                                {SIMROB_ROLE_ACTUATOR, "pan", "servo", 1}};
    const SimrobDeviceSetup setup = {"bot", "skid", 8, 0.5, parts, 2, buffer, sizeof buffer,
                                     put, actuate, 0, &actuated};
    SimrobDevice device;
    simrob_device_init(&device, &setup);
    while (scanf("%llu %s", &time, hex) == 2) {
        if (device.state == SIMROB_STATE_RUNNING && (uint32_t)time - device.commanded_at > device.watchdog)
            simrob_device_update(&device, time);
        for (char* at = hex; sscanf(at, "%2x", &byte) == 1; at += 2) simrob_device_receive(&device, byte, time);
        simrob_device_update(&device, time);
        printf(" %d %.4f %.4f %.4f %d\n", device.state, device.left, device.right, device.steer, actuated);
    }
}
"""
IN_PYTHON = """
import binascii, sys
from simrob_device import Device
class Line:
    def read(self): return binascii.unhexlify(data)
    def write(self, sent): print(binascii.hexlify(sent).decode(), end="")
actuated = []
device = Device("bot", "skid", 8, 0.5, lambda: int(time))
device.add_sensor("wheels", "encoder", 2, 96)
device.add_actuator("pan", "servo", lambda values: actuated.append(1 + len(values)))
for line in sys.stdin:
    time, data = line.split()
    device.update(Line())
    print(" %d %.4f %.4f %.4f %d" % (device.state, device.left, device.right, device.steer, sum(actuated)))
"""
SERVED = """
import sys, time
from simrob_device import *
device = Device("bot", "differential", 15, 0, lambda: time.time_ns() // 1000)
wheels, front = device.add_sensor("wheels", "encoder", 2, 96), device.add_sensor("front", "sonar")
place = sys.argv[1]
link = TcpLink(device, port=int(place)) if place.isdigit() else SerialLink(open(int(place[2:]), "r+b", 0))
print("ready")
count = 0
while True:
    time.sleep(0.02)
    device.update(link)
    count += device.left * 0.02 * 96 / 6.283
    device.send(wheels, [count, count])
    device.send(front, [1.25])
"""
WITH_SONAR = """
import functools
import pi_rover
from gpiozero.pins.mock import MockFactory, MockPin, MockTriggerPin
pins = MockFactory(pin_class=MockPin)
pins.pin(pi_rover.TRIGGER_PIN, pin_class=MockTriggerPin, echo_pin=pins.pin(pi_rover.ECHO_PIN), echo_time=0.002)
pi_rover.Sonar = functools.partial(pi_rover.Sonar, pin_factory=pins)
pi_rover.main()
"""


def random_traffic(seed):
    chance = random.Random(seed)
    time, sequence = 2**32 - 3_000_000, 65_500

    def reals(count):
        return b"".join(struct.pack("<f", chance.choice([chance.uniform(-9, 20)] * 20 + [math.nan, math.inf]))
                        for _ in range(count))
    for _ in range(1500):
        time += chance.choice([1000, 40_000, 40_000] * 9 + [200_000, 300_000, 1_100_000])
        sequence = (sequence + chance.choice([1] * 20 + [0, -1, 40_000])) % 65536
        kind = chance.choice([1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4] * 2 + [5, 9])
        payload = {2: reals(2) + chance.choice([b"", *(struct.pack("<H", ms) for ms in (149, 150, 1000, 1001))]),
                   3: reals(3) + struct.pack("<I", (time - chance.choice([0, -9, 400_000, 600_000])) % 2**32),
                   4: bytes([chance.randrange(3)]) + reals(chance.randrange(3))}.get(kind, b"")
        frame = struct.pack("<BBH", 1 + (chance.random() < 0.02), kind, sequence)
        frame += payload[:chance.choice([99] * 19 + [5])]
        frame += struct.pack("<I", binascii.crc32(frame))
        frame = frame.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
        if chance.random() < 0.1:
            place = chance.randrange(len(frame))
            frame = frame[:place] + bytes([chance.choice([0xC0, 0xDB, 7])]) + frame[place + 1:]
        yield f"{time} c0{frame.hex()}c0\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


class PythonDevice(ProgramTest):
    def serve(self, *command, **options):
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, cwd=self.folder, **options,
                                                    env=ENVIRONMENT | MOCK_PINS | {"PYTHONUNBUFFERED": "1"}))
        self.addCleanup(server.kill)
        self.assertTrue(server.stdout.readline())

    def drive(self, link, *options):
        return self.json("drive", LIBRARY / "pi_rover.yaml", "--link", link, "--controller=constant",
                         "--param=speed=0.2", "--duration=0.8", *options)["robots"][0]

    def test_it_answers_any_traffic_as_the_c_library_does(self):
        sources = ROOT / "sdk/firmware/SimRob/src"
        subprocess.run(["cc", "-I", sources, self.write("device.c", IN_C), *sources.glob("*.c"), "-lm", "-o", "device"],
                       cwd=self.folder, check=True)
        self.write("device.py", IN_PYTHON)
        for seed in range(4):
            expected, *others = (subprocess.check_output(command, input="".join(random_traffic(seed)), text=True,
                                                         cwd=self.folder, env=ENVIRONMENT).splitlines()
                                 for command in (["./device"], [sys.executable, "device.py"],
                                                 [MICROPYTHON, "device.py"]))
            self.assertEqual({line.split(" ")[1] for line in expected[20:]}, set("1234"))
            for lines in others:
                self.assertEqual([pair for pair in zip(lines, expected, strict=True) if pair[0] != pair[1]][:1], [])

    def test_it_is_driven_over_tcp_after_a_host_that_went_silent(self):
        for interpreter in (sys.executable, MICROPYTHON):
            self.serve(interpreter, self.write("served.py", SERVED), port := free_port())
            with socket.create_connection(("127.0.0.1", int(port))):
                robot = self.drive("tcp:" + port, "--link-timeout=1s")
            self.assertEqual(robot["readings"]["front"], [1.25])
            self.assertAlmostEqual(robot["odometry"]["x"], 0.13, delta=0.05)

    def test_it_is_driven_over_a_serial_port_at_any_baud_rate(self):
        near, far = os.openpty()
        self.addCleanup(os.close, near)
        self.addCleanup(os.close, far)
        self.serve(sys.executable, self.write("served.py", SERVED), f"fd{near}", pass_fds=[near])
        self.assertGreater(self.drive("serial:" + os.ttyname(far), "--baud=250000")["odometry"]["x"], 0.05)
        tcgets2 = 0x802C542A
        self.assertEqual(struct.unpack("36x2I", fcntl.ioctl(far, tcgets2, bytes(44))), (250000, 250000))

    def test_the_raspberry_pi_example_runs_on_mock_pins(self):
        with_sonar = self.write("with_sonar.py", WITH_SONAR)
        self.serve("/usr/bin/python3", "-W", "ignore", with_sonar, port := free_port())
        robot = self.drive("tcp:" + port)
        self.assertEqual((robot["outcome"], robot["readings"]["wheels"]), ("timeout", [0, 0]))
        self.assertGreater(robot["readings"]["front"][0], 0.3)

    def test_the_raspberry_pi_example_does_not_drive_with_a_dead_sonar(self):
        self.serve("/usr/bin/python3", "-W", "ignore", LIBRARY / "pi_rover.py", port := free_port())
        self.assertIn("front", self.simrob("drive", LIBRARY / "pi_rover.yaml", "--link", "tcp:" + port,
                                           "--controller=constant", status=4).stderr)
