"""The benchmark's seeded layouts, written out for SimRob, MuJoCo and Enki."""
import math
import random
from dataclasses import dataclass
from typing import Any, NamedTuple

BOX_HEIGHT = 1.0
SONAR_BEARINGS = [math.radians(degrees) for degrees in (-60, -30, 0, 30, 60)]


class Place(NamedTuple):
    x: float
    y: float
    yaw: float
    length: float = 0
    width: float = 0


@dataclass
class Workload:
    """In a square room about the origin. Without `beams` the robot is the buggy."""
    name: str
    side: float
    box_count: int
    robot_count: int
    beams: int
    range: float
    seconds: float
    seed: int = 1

    def __post_init__(self) -> None:
        draw = random.Random(self.seed)

        def anywhere(margin: float) -> Place:
            x, y = (draw.uniform(margin - self.side / 2, self.side / 2 - margin) for _ in range(2))
            return Place(x, y, draw.uniform(-math.pi, math.pi))

        self.boxes = [anywhere(1)._replace(length=draw.uniform(0.4, 1), width=draw.uniform(0.4, 1))
                      for _ in range(self.box_count)]
        self.robots: list[Place] = []
        room = 1.1 if self.beams else 2.7
        while len(self.robots) < self.robot_count:
            start = anywhere(room)
            if all(math.dist(start[:2], other[:2]) > room for other in self.boxes + self.robots):
                self.robots.append(start)

    def walls(self) -> list[Place]:
        reach = self.side / 2 + 0.1
        return [Place(reach * math.cos(yaw), reach * math.sin(yaw), yaw, 0.2, self.side + 0.4)
                for yaw in (0, math.pi / 2, math.pi, -math.pi / 2)]


def rover() -> Workload:
    return Workload("rover", side=20, box_count=40, robot_count=1, beams=360, range=10, seconds=600)


def buggy() -> Workload:
    return Workload("buggy", side=20, box_count=40, robot_count=1, beams=0, range=5, seconds=600)


def swarm(robots: int = 100) -> Workload:
    """The room grows with the robots, so that each has as many neighbours."""
    return Workload("swarm", side=5 * math.sqrt(robots), box_count=2 * robots, robot_count=robots, beams=16, range=5,
                    seconds=20)


def simrob_scenario(load: Workload, engine: str) -> dict[str, Any]:
    if load.beams:
        model = {"drive": {"type": "differential", "track": 0.36, "wheel_radius": 0.1, "max_torque": 1, "max_speed": 2},
                 "body": {"box": [0.4, 0.3, 0.2], "at": [0, 0, 0.15], "mass": 10},
                 "sensors": [{"name": "scan", "type": "laser", "at": [0, 0, 0.225], "beams": load.beams,
                              "fov": "360deg", "range": [0, load.range]}]}
    else:
        model = {"drive": {"type": "ackermann", "wheelbase": 1.6, "track": 1.2, "wheel_radius": 0.28},
                 "body": {"box": [2.2, 1, 0.4], "at": [0.8, 0, 0.45], "mass": 200},
                 "sensors": [{"name": f"sonar_{i}", "type": "sonar", "at": [1.9, 0.4 * bearing, 0.6], "yaw": bearing,
                              "cone": "30deg", "range": [0, load.range]} for i, bearing in enumerate(SONAR_BEARINGS)]}
    objects = [{"box": [box.length, box.width, BOX_HEIGHT], "at": [box.x, box.y, BOX_HEIGHT / 2], "yaw": box.yaw}
               for box in load.walls() + load.boxes]
    return {"physics": {"engine": engine}, "noise": False, "world": {"objects": objects},
            "robots": [{"name": f"robot_{i}", "model": model, "at": [start.x, start.y], "yaw": start.yaw}
                       for i, start in enumerate(load.robots)]}


def enki_layout(load: Workload) -> str:
    return "\n".join([str(load.side), *("box " + " ".join(map(str, box)) for box in load.boxes),
                      *("robot " + " ".join(map(str, start[:3])) for start in load.robots)])


def _mujoco_rover(i: int) -> tuple[str, str]:
    wheels = "".join(f'<body pos="0 {y} 0.1"><joint name="{side}{i}" axis="0 1 0" armature="0.01"/>'
                     '<geom size="0.1" mass="0.5"/></body>' for side, y in (("left", 0.18), ("right", -0.18)))
    body = ('<geom type="box" size="0.2 0.15 0.1" pos="0 0 0.15" mass="0"/><site pos="0 0 0.225"/>'
            '<inertial pos="-0.05 0 0.15" mass="9" diaginertia="0.0975 0.15 0.1875"/>'
            f'<geom size="0.04" pos="-0.16 0 0.04" condim="1" priority="1" mass="0"/>{wheels}')
    return body, "".join(f'<velocity joint="{side}{i}" kv="1" forcerange="-1 1"/>' for side in ("left", "right"))


def _mujoco_buggy() -> tuple[str, str]:
    own = 'contype="2" conaffinity="1"'  # its parts do not touch each other
    body = f'<geom type="box" size="1.1 0.5 0.2" pos="0.8 0 0.45" mass="168" {own}/>'
    body += "".join(f'<site pos="1.9 {0.4 * bearing} 0.6"/>' for bearing in SONAR_BEARINGS)
    motors = servos = ""
    for side, y in (("left", 0.6), ("right", -0.6)):
        tyre = f'<geom size="0.28" mass="8" {own}/>'
        body += (f'<body pos="0 {y} 0.28"><joint name="{side}" axis="0 1 0" armature="1"/>{tyre}</body>'
                 f'<body pos="1.6 {y} 0.28"><joint name="steer_{side}" axis="0 0 1" armature="1" damping="80"/>'
                 f'<joint axis="0 1 0"/>{tyre}</body>')
        motors += f'<velocity joint="{side}" kv="80" forcerange="-150 150"/>'
        servos += f'<position joint="steer_{side}" kp="1500"/>'
    return body, motors + servos


def mujoco_model(load: Workload, options: str = "") -> str:
    boxes = "".join(f'<geom type="box" size="{box.length / 2} {box.width / 2} {BOX_HEIGHT / 2}" '
                    f'pos="{box.x} {box.y} {BOX_HEIGHT / 2}" euler="0 0 {box.yaw}"/>'
                    for box in load.walls() + load.boxes)
    parts = [_mujoco_rover(i) if load.beams else _mujoco_buggy() for i in range(load.robot_count)]
    bodies = "".join(f'<body pos="{start.x} {start.y} 0" euler="0 0 {start.yaw}"><freejoint/>{body}</body>'
                     for start, (body, _) in zip(load.robots, parts))
    return (f'<mujoco><compiler angle="radian"/><option timestep="0.01" {options}><flag island="disable"/></option>'
            f'<worldbody><geom type="plane" size="0 0 1"/>{boxes}{bodies}</worldbody>'
            f'<actuator>{"".join(motors for _, motors in parts)}</actuator></mujoco>')
