"""`simrob join` against a host that is broken."""
import json
import random
import socket
import struct
import subprocess
import threading

from program import command_for
from sharing import PATIENCE, SharingTest


def message(payload=b"", **header):
    return json.dumps(header | {"bytes": len(payload)}).encode() + b"\n" + payload


WELCOME = message(type="welcome", protocol=1, seat="walk:ada", name="guest")
END = message(type="end", outcome="done", good=True, detail="")


class BrokenHost(SharingTest):
    def setUp(self):
        super().setUp()
        self.host()
        guest = self.sit("watch")
        self.world, self.frame = guest.next("world")["payload"], guest.next("frame")["payload"]

    def stream(self, welcome=WELCOME, world=None, frame=None, then=END):
        return welcome + message(world or self.world, type="world") + message(frame or self.frame, type="frame") + then

    def described(self, change):
        """The world, after `change` has been at its description."""
        [length] = struct.unpack_from("<I", self.world)
        description = json.loads(self.world[4:4 + length])
        change(description)
        text = json.dumps(description).encode()
        return struct.pack("<I", len(text)) + text + self.world[4 + length:]

    def join(self, stream):
        def serve():
            with server.accept()[0] as caller:
                try:
                    caller.sendall(stream)
                    caller.shutdown(socket.SHUT_WR)
                    while caller.recv(4096):
                        pass
                except OSError:
                    pass  # the guest has given up

        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(PATIENCE)
            thread = threading.Thread(target=serve)
            thread.start()
            arguments = "join", f"{server.getsockname()[1]}/token", "--headless", "--json"
            finished = subprocess.run(command_for(arguments), env=self.environment, capture_output=True,
                                      encoding="utf-8", errors="replace", timeout=PATIENCE)
            thread.join()
        return finished

    def test_each_fault_gives_an_error(self):
        self.assertEqual(json.loads(self.join(self.stream()).stdout)["outcome"], "done")
        deep = b'{"type": "x", "bytes": ' + b"[" * 400_000 + b"]" * 400_000 + b"}\n"
        for cause, stream in [
            ("lost the host", b""),
            ("lost the host", self.stream(then=b"")),
            ("cannot understand", b"HTTP/1.1 400 Bad Request\r\n"),
            ("too long", b"x" * 2_000_000),
            ("too deep", deep),
            ("too large", WELCOME + b'{"type": "world", "bytes": 999999999999}\n'),
            ("begin with a welcome", WELCOME + message(self.frame, type="frame")),
            ("your seat", self.stream(welcome=WELCOME.replace(b"ada", b"eve"))),
            ("lengths", self.stream(world=self.world[:-1])),
            ("lengths", self.stream(frame=self.frame[:-1])),
            ("times", self.stream(frame=struct.pack("<d", float("nan")) + self.frame[8:])),
            ("poses", self.stream(frame=self.frame[:8] + struct.pack("<d", float("inf")) + self.frame[16:])),
            ("sensors", self.stream(world=self.described(lambda run: run["robots"][0]["sensors"][0].update(link=999)))),
            ("people", self.stream(world=self.described(lambda run: run["world"]["population"]["people"].pop()))),
            ("shapes", self.stream(world=self.described(
                lambda run: run["world"]["objects"][0]["figure"]["shape"].update(half_size=["nan", 1, 1])))),
            ("without a request", self.stream(then=message(type="done", id=1) * 1000)),
        ]:
            with self.subTest(cause):
                finished = self.join(stream)
                self.assertEqual(finished.returncode, 4, finished.stderr)
                self.assertIn(cause, finished.stderr)

    def test_its_words_cannot_control_the_terminal(self):
        finished = self.join(message(type="goodbye", reason="go\x1b[2J\x9baway"))
        self.assertEqual(finished.returncode, 2)
        self.assertIn("go [2J away", finished.stderr)

    def test_damaged_frames_never_crash_it(self):
        chance = random.Random(1)
        for _ in range(10):
            frame = bytearray(self.frame)
            for _ in range(3):
                frame[-chance.randrange(1, 200)] = chance.choice([1, 127, 255])  # among the people's indices and counts
            self.assertIn(self.join(self.stream(frame=bytes(frame))).returncode, (0, 4))

    def test_a_host_that_has_gone_is_explained(self):
        self.process.kill()
        self.process.wait()
        self.assertIn("`simrob run --share` is running", self.simrob("join", self.addresses["watch"], status=4).stderr)
