#!/usr/bin/env python3
"""How SimRob's speed and memory change with more robots, a jam, a fine mesh and a long run. Run `./dev bench` first."""
import argparse
import itertools
import math
import random
import statistics
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Iterator

import workloads
from racers import DRIVERS, Racer, SimRob
from workloads import BOX_HEIGHT, Place, Workload, simrob_scenario

ROUNDS = 3


def median_speeds(*racers: Racer) -> list[tuple[float, float]]:
    """To a CPU second and to a real one. They take turns."""
    rounds = [[racer.speeds() for racer in racers] for _ in range(ROUNDS)]
    return [(statistics.median(cpu for cpu, _ in own), statistics.median(wall for _, wall in own))
            for own in zip(*rounds)]


def many(folder: Path) -> Iterator[str]:
    for engine in ("ode", "kinematic"):
        thousand = workloads.swarm(1000)
        one, two = (SimRob(engine, thousand, folder, options=["--set", f"physics.threads={n}"]) for n in (1, 2))
        (few, _), (alone, alone_wall), (_, shared) = median_speeds(SimRob(engine, workloads.swarm(), folder), one, two)
        runs = one.run(2), two.run(2)
        yield (f"{engine}: a robot costs {1e5 / few / 100:.1f} us a tick among 100, and {1e5 / alone / 1000:.1f} among "
               f"1,000 ({few / alone / 10 - 1:+.0%}). They run at {alone_wall:.1f} times real time in "
               f"{runs[1].megabytes:.0f} MB, and {shared / alone_wall:.2f} times as fast on two threads, with "
               f"{'the same' if runs[0].result['hash'] == runs[1].result['hash'] else 'ANOTHER'} hash")


class Huddle(SimRob):
    """Fifty rovers on rings, which all drive blindly towards the middle or away from it."""

    def __init__(self, engine: str, folder: Path, speed: float, wriggle: float) -> None:
        load = Workload(f"{'jam' if speed > 0 else 'apart'}_{wriggle}", 100, 0, 50, 16, 5, seconds=30)
        rings = [(radius, 2 * math.pi * (i + radius) / count)
                 for radius, count in ((0.7, 5), (1.3, 10), (1.9, 15), (2.5, 20)) for i in range(count)]
        load.robots = [Place(radius * math.cos(angle), radius * math.sin(angle), angle + math.pi)
                       for radius, angle in rings]
        scenario = simrob_scenario(load, engine)
        for robot in scenario["robots"]:
            robot |= {"controller": str(DRIVERS / "wriggle.so"), "params": {"speed": speed, "turn_rate": wriggle}}
        super().__init__(engine, load, folder, scenario)

    def cost(self) -> float:
        """Of a simulated second, once they have had time to meet."""
        return (self.run(30).cpu - self.run(10).cpu) / 20


def jam(folder: Path) -> Iterator[str]:
    for engine, wriggle in itertools.product(("ode", "kinematic"), (0, 1)):
        pressed, apart = Huddle(engine, folder, 0.5, wriggle), Huddle(engine, folder, -0.5, wriggle)
        ratio = statistics.median(pressed.cost() / apart.cost() for _ in range(ROUNDS))
        robots = pressed.run(30).result["robots"]
        farthest = max(math.hypot(robot["pose"]["x"], robot["pose"]["y"]) for robot in robots)
        yield (f"{engine}: fifty that {'wriggle' if wriggle else 'push'} in a jam cost {ratio:.1f} times as much as "
               f"apart; {sum(robot['contacts'] > 0 for robot in robots)} have touched, all within {farthest:.1f} m")


def write_fine_room(load: Workload, path: Path, triangles: int, roughness: float) -> None:
    """As an OBJ file, with the floor. Each vertex is moved by up to `roughness` from its face."""
    faces = [((0.0, 0.0, 0.0), (load.side / 2, 0.0, 0.0), (0.0, load.side / 2, 0.0))]  # middle and half sides
    for box in load.walls() + load.boxes:
        along = (box.length / 2 * math.cos(box.yaw), box.length / 2 * math.sin(box.yaw), 0.0)
        across = (-box.width / 2 * math.sin(box.yaw), box.width / 2 * math.cos(box.yaw), 0.0)
        faces.append(((box.x, box.y, BOX_HEIGHT), along, across))
        faces += [((box.x + sign * out[0], box.y + sign * out[1], BOX_HEIGHT / 2), side, (0, 0, BOX_HEIGHT / 2))
                  for out, side in ((along, across), (across, along)) for sign in (1, -1)]
    cell = math.sqrt(2 * sum(4 * math.hypot(*u) * math.hypot(*v) for _, u, v in faces) / triangles)
    draw, first = random.Random(1), 1
    with path.open("w") as file:
        for middle, u, v in faces:
            columns, rows = (math.ceil(2 * math.hypot(*side) / cell) for side in (u, v))
            for j in range(rows + 1):
                for i in range(columns + 1):
                    point = (m + (2 * i / columns - 1) * a + (2 * j / rows - 1) * b + roughness * draw.uniform(-1, 1)
                             for m, a, b in zip(middle, u, v))
                    file.write("v {:.6f} {:.6f} {:.6f}\n".format(*point))
            for low in (first + j * (columns + 1) + i for j in range(rows) for i in range(columns)):
                high = low + columns + 1
                file.write(f"f {low} {low + 1} {high + 1}\nf {low} {high + 1} {high}\n")
            first += (columns + 1) * (rows + 1)


def mesh(folder: Path) -> Iterator[str]:
    plain = replace(workloads.rover(), seconds=2000)
    for name, roughness in (("flat", 0), ("rough", 1e-4)):
        write_fine_room(plain, folder / f"{name}.obj", 1_000_000, roughness)
        world: dict[str, Any] = {"ground": False, "objects": [{"mesh": f"{name}.obj", "up": "z"}]}
        fine = SimRob("ode", replace(plain, name=name), folder, simrob_scenario(plain, "ode") | {"world": world})
        (coarse_speed, _), (fine_speed, _) = median_speeds(SimRob("ode", plain, folder), fine)
        yield (f"a million {name} triangles: {fine_speed / coarse_speed:.2f} of the speed, and the rover ends at "
               f"{fine.final_pace():.2f} m/s")


def start(folder: Path) -> Iterator[str]:
    for load in (workloads.rover(), workloads.buggy(), workloads.swarm()):
        racer = SimRob("ode", load, folder)
        seconds = statistics.median(racer.run(0.01).wall for _ in range(15))
        yield f"{load.name}: {1000 * seconds:.0f} ms from launch to exit, with one step"


def day(folder: Path) -> Iterator[str]:
    for load in (workloads.rover(), workloads.buggy()):
        racer = SimRob("ode", load, folder)
        yield (f"{load.name}: {racer.run(60).megabytes:.1f} MB after a minute, and "
               f"{racer.run(24 * 3600).megabytes:.1f} after 24 hours")


def main() -> None:
    parts: dict[str, Callable[[Path], Iterator[str]]] = {part.__name__: part for part in (start, day, many, jam, mesh)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios and meshes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [options.only] if options.only else parts:
            for line in parts[name](options.keep or Path(scratch)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
