"""Sets drops, slides, pushes, ramps and skid turns beside MuJoCo and the textbook. Run it with `./dev compare`.

SimRob has its defaults. MuJoCo is set for accuracy: steps of 0.5 ms, stiff contacts but for tyres, and elliptic
friction cones.
"""
import argparse
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional

from racers import DRIVERS
from seeds import DEFAULT_PROGRAM

G = 9.81
Poses = list[dict[str, float]]

# As in robots/jackal.yaml.
TRACK, WHEELBASE, WHEEL_RADIUS = 0.37559, 0.262, 0.098
TRACK_FACTOR = 1 + (WHEELBASE ** 2 - 4 * 0.01 ** 2) / TRACK ** 2  # its centre of mass is 1 cm ahead


class Body(NamedTuple):
    shape: str  # box, sphere or cylinder
    size: tuple[float, ...]  # the sides; the radius; the radius and height
    mass: float
    at: tuple[float, float, float]  # of its centre, over the level floor
    roll: float = 0


class Scene(NamedTuple):
    bodies: tuple[Body, ...] = ()
    jackal: Optional[tuple[float, float]] = None  # its speed and turn rate
    slope: float = 0  # everything is turned by this about y, so that the floor falls along x
    heading: float = 0  # and then by this about z

    def place(self, point: tuple[float, float, float]) -> list[float]:
        x, y, z = point
        x, z = x * math.cos(self.slope) + z * math.sin(self.slope), z * math.cos(self.slope) - x * math.sin(self.slope)
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return [x * cos - y * sin, x * sin + y * cos, z]


def output_of(*command: Any) -> Any:
    return json.loads(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout)


def in_simrob(scene: Scene, seconds: float, folder: Path) -> Poses:
    turn = {"yaw": scene.heading, "pitch": scene.slope}
    objects: list[dict[str, Any]] = [{"box": [40, 40, 1], "at": scene.place((0, 0, -0.5)), **turn}]
    for body in scene.bodies:
        size: Any = {"box": body.size, "sphere": body.size[0],
                     "cylinder": dict(zip(("radius", "height"), body.size))}[body.shape]
        objects.append({body.shape: size, "mass": body.mass, "at": scene.place(body.at), "roll": body.roll, **turn})
    robots = [{"model": "jackal", "params": dict(zip(("speed", "turn_rate"), scene.jackal))}] if scene.jackal else []
    file = folder / "scene.json"
    file.write_text(json.dumps({"world": {"ground": False, "objects": objects}, "robots": robots, "noise": False,
                                "duration": seconds}))
    result = output_of(DEFAULT_PROGRAM, "run", file, "--headless", "--json")
    return [thing["pose"] for thing in result["objects"] + result["robots"]]


def jackal_xml(euler: str) -> tuple[str, str]:
    """Its body, and the motors and gears that join the wheels of each side."""
    # The tyres are soft. On stiff ones it hops, since a sliding contact in MuJoCo pushes the surfaces apart.
    own = 'contype="2" conaffinity="1"'
    wheels = "".join(
        f'<body pos="{x} {y} {WHEEL_RADIUS}"><joint name="{side}{axle}" axis="0 1 0" armature="0.01"/>'
        f'<geom size="{WHEEL_RADIUS}" mass="0.737" friction="0.9" solref="0.1 1" priority="1" {own}/></body>'
        for side, y in (("left", TRACK / 2), ("right", -TRACK / 2))
        for axle, x in enumerate((WHEELBASE / 2, -WHEELBASE / 2)))
    body = (f'<body euler="{euler}"><freejoint/>'
            '<inertial pos="0.012 0 0.134" mass="15.48" diaginertia="0.17 0.27 0.35"/>'
            f'<geom type="box" size="0.229 0.155 0.09" pos="0 0 0.154" friction="0.3" priority="3" {own}/>'
            f'{wheels}</body>')
    gears = "".join(f'<joint joint1="{side}0" joint2="{side}1"/>' for side in ("left", "right"))
    motors = "".join(f'<velocity joint="{side}0" kv="300" forcerange="-13.3 13.3"/>' for side in ("left", "right"))
    return body, f"<equality>{gears}</equality><actuator>{motors}</actuator>"


def in_mujoco(scene: Scene, seconds: float, folder: Path) -> Poses:
    def words(numbers: Any) -> str:
        return " ".join(map(str, numbers))

    turn = f"{scene.heading} {scene.slope}"
    bodies = ""
    for body in scene.bodies:
        half = [side / 2 for side in body.size] if body.shape == "box" else [body.size[0], body.size[-1] / 2]
        friction = 'friction="0.4"' if body.shape == "box" else f'condim="6" friction="0.4 0 {0.01 * body.size[0]}"'
        bodies += (f'<body pos="{words(scene.place(body.at))}" euler="{turn} {body.roll}"><freejoint/>'
                   f'<geom type="{body.shape}" size="{words(half)}" mass="{body.mass}" {friction} priority="2"/>'
                   '</body>')
    robot, drive = jackal_xml(f"{turn} 0") if scene.jackal else ("", "")
    speed, rate = scene.jackal or (0, 0)
    file = folder / "scene.xml"
    file.write_text('<mujoco><compiler angle="radian" eulerseq="zyx"/><default><geom solref="0.005 1"/></default>'
                    '<option timestep="0.0005" cone="elliptic" impratio="10" integrator="implicitfast"/>'
                    f'<worldbody><geom type="plane" size="0 0 1" euler="{turn} 0"/>{bodies}{robot}</worldbody>'
                    f'{drive}</mujoco>')
    spins = [(speed + side * rate * TRACK_FACTOR * TRACK / 2) / WHEEL_RADIUS for side in (-1, 1)]
    poses: Poses = output_of(DRIVERS / "mujoco_poses", file, seconds, *spins)
    return poses


Simulator = Callable[[Scene, float], Poses]


class Trial(NamedTuple):
    name: str
    measure: Callable[[Simulator], float]
    tolerance: Optional[float]  # between the two; None where their models differ on purpose
    theory: Optional[float] = None


def height(scene: Scene, seconds: float) -> Callable[[Simulator], float]:
    return lambda run: run(scene, seconds)[0]["z"]


def travel(scene: Scene, seconds: float) -> Callable[[Simulator], float]:
    start = scene.place(scene.bodies[0].at if scene.bodies else (0, 0, 0))
    return lambda run: math.dist(start, [run(scene, seconds)[0][axis] for axis in "xyz"])


def turn_rate(speed: float, rate: float) -> Callable[[Simulator], float]:
    scene = Scene(jackal=(speed, rate))
    return lambda run: math.remainder(run(scene, 3)[0]["yaw"] - run(scene, 2)[0]["yaw"], math.tau)


def trials() -> list[Trial]:
    def on_slope(body: Body, degrees: float, heading: float = 0) -> Scene:
        return Scene((body,), slope=math.radians(degrees), heading=heading)

    def pushing(mass: float) -> Scene:
        return Scene((Body("box", (0.8, 0.8, 0.3), mass, (1, 0, 0.15)),), (0.3, 0))

    cube = Scene((Body("box", (0.01, 0.01, 0.01), 0.005, (0, 0, 3)),))
    crate = Body("box", (0.3, 0.3, 0.2), 1, (0, 0, 0.1))
    post = Body("box", (0.1, 0.3, 0.4), 1, (0, 0, 0.2))  # it tips from 14 deg on
    sliding = G * (math.sin(math.pi / 6) - 0.4 * math.cos(math.pi / 6)) / 2
    rolling = G * (math.sin(math.pi / 18) - 0.01) / 2
    return [
        Trial("Drop: a 1 cm cube from 3 m; its height after 0.5 s, m", height(cube, 0.5), 0.03, 3 - G / 8),
        Trial("Drop: its height at rest, m", height(cube, 4), 2e-4, 0.005),
        Trial("Drop: a crate from 1 m, tilted by 20°; its height at rest, m",
              height(Scene((crate._replace(at=(0, 0, 1), roll=0.35),)), 3), 2e-4, 0.1),
        Trial("Slide: a crate with friction 0.4, down 30° for 1 s, m", travel(on_slope(crate, 30), 1), 0.02, sliding),
        Trial("Slide: the same, at 45° to the axes, m", travel(on_slope(crate, 30, math.pi / 4), 1), 0.02, sliding),
        Trial("Slide: the same on 20°, where it sticks, m", travel(on_slope(crate, 20), 1), 0.002, 0),
        Trial("Push: the Jackal and 10 kg, for 5 s; the crate's way, m", travel(pushing(10), 5), 0.03),
        Trial("Push: the same with 80 kg, which it cannot move, m", travel(pushing(80), 5), 0.02, 0),
        Trial("Ramp: a ball down 10° for 1 s, m", travel(on_slope(Body("sphere", (0.1,), 1, (0, 0, 0.1)), 10), 1), 0.02,
              rolling / 1.4),
        Trial("Ramp: a drum, likewise, m",
              travel(on_slope(Body("cylinder", (0.1, 0.3), 1, (0, 0, 0.1), math.pi / 2), 10), 1), 0.02, rolling / 1.5),
        Trial("Ramp: a post on 13°, where it stands; its way in 1 s, m", travel(on_slope(post, 13), 1), 0.002, 0),
        Trial("Ramp: the same on 15°, where it tips; its way in 0.5 s, m", travel(on_slope(post, 15), 0.5), 0.005),
        Trial("Ramp: the Jackal up 15° at 1 m/s for 4 s, m", travel(Scene(jackal=(1, 0), slope=-math.pi / 12), 4), 0.1),
        Trial("Skid turn: the Jackal on the spot, asked for 1 rad/s", turn_rate(0, 1), 0.05),
        Trial("Skid turn: the same at 0.5 m/s", turn_rate(0.5, 1), 0.1),
        Trial("Skid turn: asked for 1.5 rad/s at 1 m/s", turn_rate(1, 1.5), None),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the trials whose names hold this text, such as Slide")
    only = parser.parse_args().only
    apart = []
    print("| Trial | SimRob | MuJoCo | Textbook |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for trial in (trial for trial in trials() if only in trial.name):
            ours = trial.measure(lambda scene, seconds: in_simrob(scene, seconds, Path(name)))
            theirs = trial.measure(lambda scene, seconds: in_mujoco(scene, seconds, Path(name)))
            theory = "" if trial.theory is None else f"{trial.theory:.4f}"
            print(f"| {trial.name} | {ours:.4f} | {theirs:.4f} | {theory} |")
            if trial.tolerance is not None and abs(ours - theirs) > trial.tolerance:
                apart.append(trial.name)
    if apart:
        sys.exit("The two differ by more than is allowed in:\n" + "\n".join(apart))


if __name__ == "__main__":
    main()
