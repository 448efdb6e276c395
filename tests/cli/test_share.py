"""`run --share` as its guests meet it."""
import json
import sqlite3
import time
from contextlib import closing

from program import wait_until
from sharing import YARD, SharingTest

DRIVE = {"type": "drive", "speed": 0.4}
WALK = {"type": "walk", "to": [2, 3]}
FIRE = {"type": "fire", "event": "bell"}


def position(body):
    return body["pose"]["x"], body["pose"]["y"]


class Admission(SharingTest):
    def test_each_seat_has_its_own_new_token_on_loopback(self):
        self.host()
        earlier = self.tokens
        self.assertEqual(list(earlier), ["watch", "direct", "walk:ada", "drive:rover"])
        for address in self.addresses.values():
            self.assertRegex(address, r"^127\.0\.0\.1:\d+/[0-9a-f]{32}$")
        self.process.kill()
        self.process.wait()
        self.host("--seat", "walk:bob", "--seat", "watch")
        self.assertEqual(list(self.tokens), ["walk:bob", "watch"])
        self.assertEqual(len({*earlier.values(), *self.tokens.values()}), 6)

    def test_nothing_is_sent_without_the_token(self):
        self.host()
        token = self.tokens["direct"]
        for hello, reason in [({"token": ""}, "token"), ({"token": token[:-1]}, "token"), ({"token": None}, "token"),
                              ({"token": token[:-1] + "x"}, "token"), ({"token": token + "0"}, "token"),
                              ({"token": token, "protocol": 2}, "version"), ({"token": token, **FIRE}, "simrob join"),
                              ({"token": token, "name": "\x1b[2J"}, "name"),
                              ({"token": token, "name": "a" * 41}, "name")]:
            with self.subTest(hello):
                guest = self.connect().hello(**hello)
                self.assertIn(reason, guest.read().get("reason", ""))
                self.assertIsNone(guest.read())
        self.assertIn("token is wrong", self.simrob("join", f"{self.port}/0123", status=2).stderr)
        self.assertIn("needs a token", self.simrob("join", str(self.port), status=2).stderr)
        self.environment["SIMROB_TOKEN"] = token
        self.assertEqual(self.json("join", str(self.port), "--duration", "0")["seat"], "direct")
        watcher = self.json("join", str(self.port), "--token", self.tokens["watch"], "--duration", "0")
        self.assertEqual((watcher["seat"], watcher["events"]), ("watch", {"bell": 0}))

    def test_a_seat_is_for_one_until_they_leave_or_go_silent(self):
        self.host()
        first = self.sit("walk:ada", name="Zoë")
        self.assertIn("Zoë has the seat", self.connect().hello(self.tokens["walk:ada"]).read()["reason"])
        self.assertIn({"name": "Zoë", "seat": "walk:ada"}, self.look()["guests"])
        first.vanish()
        wait_until(lambda: "Zoë has left" in self.read("err"))
        second = self.sit("walk:ada")
        time.sleep(2.1)
        self.assertIsNone(self.sit("walk:ada").ask(**WALK))
        self.assertIn("taken your seat", second.next("goodbye")["reason"])

    def test_callers_without_a_token_and_watchers_lock_nobody_out(self):
        self.host()
        idlers = [self.connect() for _ in range(100)]
        self.assertIsNone(self.sit("direct").ask(**FIRE))
        self.assertIsNone(idlers[0].read(), "it made room, and did not wait for the time to run out")
        for watcher in [self.connect().hello(self.tokens["watch"]) for _ in range(64)]:
            watcher.next("welcome")
        self.assertIn("64 guests are watching", self.connect().hello(self.tokens["watch"]).read()["reason"])
        self.assertIsNone(self.sit("walk:ada").ask(**WALK))

    def test_bad_options_are_explained(self):
        yard = self.write("yard.yaml", YARD)
        for options, advice in [("--share --seat walk:adda", "did you mean ada"), ("--share --seat fly", "drive:ROBOT"),
                                ("--share --seat watch --seat watch", "twice"), ("--seat watch", "needs --share"),
                                ("--share --listen 70000", "65535"), ("--share --watch", "leave out")]:
            self.assertIn(advice, self.simrob("run", yard, *options.split(), status=2).stderr)
        self.host()
        self.assertIn("cannot listen", self.simrob("run", yard, "--share", "--listen", str(self.port), status=4).stderr)


class Requests(SharingTest):
    def test_a_seat_allows_only_its_own(self):
        self.host("--speed", "5")
        granted = {"watch": [], "drive:rover": [DRIVE, {"type": "release"}], "walk:ada": [WALK, {"type": "stop"}],
                   "direct": [FIRE, {"type": "close", "place": 1}, {"type": "guide", "person": "ada", "to": [5, 5]}]}
        for seat in granted:
            guest = self.sit(seat)
            others = [request for other in granted if other != seat for request in granted[other]]
            for request in others + [{"type": "load", "file": "yard.yaml"}, {"type": 1}, {}]:
                self.assertIn("does not allow", guest.ask(**request) or "", (seat, request))
        seen = self.look(after=1)
        self.assertEqual((seen["events"], position(seen["people"][0])), ({"bell": 0}, (0, 3)))
        self.assertLess(seen["robots"][0]["speed"], 0)

    def test_values_are_checked(self):
        self.host()
        bad = {
            "drive:rover": [DRIVE | keys for keys in [{"speed": 99}, {"speed": "1"}, {"turn_rate": -1e300}, {"id": -1},
                                                      {"speed": float("nan")}, {"robot": 1}, {"steer": 0.1}]],
            "walk:ada": [WALK | {"to": to} for to in [None, [1], [1, 2, 3, 4], [1e300, 0], ["1", 2], [0, 500], "shed"]]
            + [WALK | {"person": "bob"}],
            "direct": [FIRE | {"event": event} for event in [1, -1, 0.5, 2**64 - 1, "../bell", None]] + [
                {"type": "open", "place": 2}, {"type": "open", "place": 65536}, {"type": "guide", "person": 2},
                {"type": "set_state", "smart_object": 0, "state": 2},
                {"type": "set_state", "smart_object": 1, "state": 0},
                {"type": "set_capacity", "place": 0, "capacity": -1},
                {"type": "set_capacity", "place": 0, "capacity": 2**32}]}
        for seat, requests in bad.items():
            guest = self.sit(seat)
            for request in requests:
                self.assertTrue(guest.ask(**request), request)
        for line in [b"", b"\xff\x00", b"[" * 500 + b"]" * 500, b'{"type": "fire", "event": 1e999}']:
            guest.socket.sendall(line + b"\n")
            self.assertIn("one JSON object", guest.next("refused")["reason"])
        self.assertIsNone(guest.ask(**FIRE))
        guest.socket.sendall(b" " * 1025)
        self.assertIn("1024 bytes", guest.next("goodbye")["reason"])

    def test_a_flood_is_read_no_faster_than_the_limit(self):
        self.host()
        start = time.monotonic()
        guest = self.sit("watch")
        guest.socket.sendall(b'{"type": "ping"}\n' * 199)
        self.assertIsNone(guest.ask(type="ping"))
        self.assertGreater(time.monotonic() - start, 0.95, "100 at once, and then 100 a second")

    def test_the_director_changes_the_world_and_it_is_recorded(self):
        self.host("--speed", "10", "--record", "run.db")
        requests = [FIRE, {"type": "guide", "person": "ada", "to": [-2, 3]}, {"type": "close", "place": "shed"},
                    {"type": "guide", "person": "bob", "to": [7, 5]}, WALK]
        options = [word for request in requests for word in ("--send", json.dumps(request))]
        seen = self.json("join", self.addresses["direct"], *options, "--duration", "4", status=1)
        self.assertEqual((seen["events"], seen["smart_objects"]), ({"bell": 1}, {"lamp": "lit"}))
        self.assertAlmostEqual(seen["people"][0]["pose"]["x"], -2, delta=0.4)
        self.assertIn("does not allow 'walk'", "".join(seen["refused"]))
        wait_until(lambda: "has left direct" in self.read("err"))
        self.assertIsNone(self.sit("direct").ask(type="set_state", smart_object="lamp", state="dark"))
        self.assertEqual(self.look(after=1)["smart_objects"], {"lamp": "dark"})
        self.process.kill()
        self.process.wait()
        with closing(sqlite3.connect(self.folder / "run.db")) as recording:
            self.assertIn((b"\1\0\0\0",), recording.execute("SELECT firings FROM population").fetchall())

    def test_an_avatar_is_its_guests_and_stops_when_they_leave(self):
        self.host("--speed", "2")
        walker, director = self.sit("walk:ada"), self.sit("direct")
        self.assertIsNone(walker.ask(type="walk", to=[-9.5, 3]))
        self.assertIn("a guest is walking", director.ask(type="guide", person="ada", to=[0, 0]))
        walker.next("frame")
        start = walker.next("frame")["time"]
        wait_until(lambda: walker.next("frame")["time"] > start + 0.5)
        walker.close()
        wait_until(lambda: self.look()["people"][0]["activity"] == "standing")
        self.assertTrue(-9 < self.look()["people"][0]["pose"]["x"] < -0.2)
        self.assertIsNone(director.ask(type="guide", person="ada", to=[0, 0]))

    def test_a_silent_driver_stops_and_one_who_leaves_hands_back(self):
        self.host("--speed", "4")
        seen = self.json("join", self.addresses["drive:rover"], "--send", json.dumps(DRIVE), "--duration", "3")
        self.assertEqual(seen["robots"][0]["state"], "driven by a guest")
        self.assertGreater(seen["robots"][0]["pose"]["x"], 0.2)
        wait_until(lambda: self.look()["robots"][0]["speed"] < -0.005, 10)
        driver = self.sit("drive:rover")
        self.assertIsNone(driver.ask(**DRIVE))
        wait_until(lambda: self.look()["robots"][0]["state"] == "waiting for its driver", 10)
        self.assertAlmostEqual(self.look(after=1.5)["robots"][0]["speed"], 0, delta=0.002)
        self.assertIsNone(driver.ask(type="release"))
        self.assertLess(self.look(after=1)["robots"][0]["speed"], -0.005)


class Watchers(SharingTest):
    def test_slow_killed_and_rude_ones_change_nothing(self):
        options = "--duration", "30", "--set", "robots.rover.sensors=[{name: fan, preset: ust-10lx, at: [0, 0, 0.5]}]"
        self.host("--speed", "5", *options, scenario="square")  # which outlasts the 5 s for a token
        stalled = self.connect(buffer=4096).hello(self.tokens["watch"])
        steady, mute = self.sit("watch"), self.connect()
        self.sit("watch").vanish()
        self.sit("watch").socket.sendall(bytes(range(256)) * 20 + json.dumps(FIRE).encode() + b"\n")
        self.connect().socket.sendall(b"GET / HTTP/1.1\r\n\r\n")
        steady_times = [steady.next("frame")["time"]]
        while steady_times[-1] < 25:
            steady_times.append(steady.next("frame")["time"])
            for guest in steady, stalled:
                guest.send(type="ping")  # on a slow computer, this takes longer than silence is allowed
        stalled_times = [stalled.next("frame")["time"]]
        while stalled_times[-1] < steady_times[-1]:
            stalled_times.append(stalled.next("frame")["time"])
        self.assertLess(len(stalled_times), 30, "frames were kept for one who did not read")
        self.assertIn("no token came in time", mute.next("goodbye")["reason"])
        self.assertEqual(steady.next("end")["outcome"], "timeout")
        self.assertEqual(self.result()["hash"], self.json("run", "square", *options)["hash"])

    def test_one_who_joins_late_ends_with_what_the_host_has(self):
        self.host("--speed", "5", "--duration", "8", scenario="square")
        seen, truth = self.json("join", self.addresses["watch"]), self.result()
        self.assertEqual((seen["outcome"], seen["sim_time"]), ("timeout", 8))
        self.assertEqual(seen["objects"], truth["objects"])
        for robot, real in zip(seen["robots"], truth["robots"], strict=True):
            self.assertEqual(robot, {key: real[key] for key in robot})
        for person, real in zip(seen["people"], truth["people"], strict=True):
            self.assertAlmostEqual(person["pose"]["x"], real["pose"]["x"], places=4)
            self.assertEqual(person["activity"], real["activity"])

    def test_they_learn_nothing_of_the_hosts_files(self):
        self.host("--seed", "987654321", "--set", "duration=54321",
                  scenario=self.write("secret_folder/yard.yaml", "# secret comment" + YARD))
        world = self.sit("watch").next("world")["payload"]
        self.assertIn(b'"rover"', world)
        for secret in [b"secret", b"constant", b"0.0123", b"987654321", b"54321", self.folder.name.encode()]:
            self.assertNotIn(secret, world)
