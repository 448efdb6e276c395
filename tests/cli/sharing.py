"""A shared run's host, and guests who speak its protocol over bare sockets."""
import json
import re
import socket
import struct

from program import ProgramTest, wait_until

PATIENCE = 60  # s
YARD = """
version: 1
world: {objects: [{name: block, box: [4, 4, 2], at: [0, 12, 1]}]}
places:
  - {name: yard, at: [0, 0], size: [20, 16]}
  - {name: shed, at: [7, 5], size: [3, 3]}
people:
  - {name: ada, guided: true, at: [0, 3]}
  - {name: bob, at: [-8, 6], route: [[8, 7], [-8, 6]], loop: true}
smart_objects:
  - {name: lamp, at: [0, 0, 3], states: [{name: dark}, {name: lit, light: yellow}]}
events:
  - {name: bell, then: {set: lamp, state: lit}}
robots:
  - {name: rover, model: pioneer, at: [0, -3], controller: constant, params: {speed: -0.0123}}
duration: 1h
"""


class Guest:
    def __init__(self, test, port, buffer=None):
        self.socket = socket.socket()
        test.addCleanup(self.close)
        if buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(("127.0.0.1", port))
        self.stream = self.socket.makefile("rb")
        self.last_id = 0

    def close(self):
        self.stream.close()
        self.socket.close()

    def vanish(self):
        """With a reset, as when its process is killed."""
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()

    def send(self, **message):
        self.socket.sendall(json.dumps(message).encode() + b"\n")

    def hello(self, token, **keys):
        self.send(**{"type": "hello", "protocol": 1, "token": token} | keys)
        return self

    def read(self):
        """The next message, with its `payload`. None once the host has closed the connection."""
        line = self.stream.readline()
        message = json.loads(line) if line else None
        return message and message | {"payload": self.stream.read(message.get("bytes", 0))}

    def next(self, *types):
        while message := self.read():
            if message["type"] in types:
                return message
        raise AssertionError(f"the host closed the connection before any of {types}")

    def ask(self, **request):
        """The reason for a refusal, or None if it was done."""
        self.last_id += 1
        self.send(**{"id": self.last_id} | request)
        return self.next("done", "refused").get("reason")


class SharingTest(ProgramTest):
    def host(self, *options, scenario=None):
        self.process = self.start("run", scenario or self.write("yard.yaml", YARD), "--share", "--json", *options)
        wait_until(lambda: "simrob join" in self.read("err") or self.process.poll() is not None)
        self.addresses = dict(re.findall(r"(\S+) +simrob join (\S+)", self.read("err")))
        self.assertTrue(self.addresses, self.read("err"))
        self.tokens = {seat: address.split("/")[1] for seat, address in self.addresses.items()}
        self.port = int(re.search(r":(\d+)/", next(iter(self.addresses.values())))[1])

    def connect(self, **options):
        return Guest(self, self.port, **options)

    def sit(self, seat, **keys):
        guest = self.connect().hello(self.tokens[seat], **keys)
        self.assertEqual(guest.read().get("seat"), seat)
        return guest

    def look(self, after=0):
        """What a watcher sees, that many simulated seconds from now."""
        return self.json("join", self.addresses["watch"], "--headless", "--duration", str(after))

    def result(self):
        self.assertEqual(self.process.wait(PATIENCE), 0, self.read("err"))
        return json.loads(self.read("out"))
