"""The moment and the camera of each picture in the gallery."""
from dataclasses import dataclass

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Shot:
    seconds: float  # of simulated time
    eye: Point
    target: Point
    follows_robot: bool = False  # the two points are in the first robot's frame, and not in the world's
    seed: int = 1


SCENARIOS = {
    "airport": Shot(14, (-3.6, -2.2, 2.2), (4, 3, 0.3), follows_robot=True),
    "angled_parking": Shot(17, (-3, 7, 4), (1.5, -1.5, 0.6), follows_robot=True),
    "bay_parking": Shot(20, (6, 3, 3.5), (0, 0, 0.6), follows_robot=True),
    "car_park": Shot(8, (-9, 4, 6), (3, 0, 0.5), follows_robot=True),
    "clutter": Shot(6, (-4.5, -5.5, 5), (-0.3, -0.4, 0)),
    "convoy": Shot(30, (1.5, -2, 1.5), (-0.9, 0, 0.1), follows_robot=True),
    "crossing": Shot(16, (18.5, -6.5, 3.2), (30, 1, 1.4)),
    "errands": Shot(7, (9.7, 3.1, 2.7), (6.8, 4.5, 0.75)),
    "exhibition": Shot(12, (11, 2.5, 3.2), (16, 9, 0.5)),
    "fire_drill": Shot(27, (3, -11, 13), (11.5, -0.5, 0)),
    "hall": Shot(9, (-6.5, -6.5, 5), (-0.5, -0.5, 0)),
    "hexa_l2j": Shot(3, (1.05, -1.2, 0.7), (0, 0, 0.22), follows_robot=True),
    "hexa_l3j": Shot(3, (1.05, 1.2, 0.7), (0, 0, 0.25), follows_robot=True),
    "junction": Shot(121, (-7, 11, 3.6), (6, -1.5, 2)),
    "lift": Shot(25, (-9, 14, 6), (4, 4.5, 3.7)),
    "line": Shot(6, (0.22, -0.22, 0.2), (-0.02, 0.03, 0), follows_robot=True),
    "model_street": Shot(16, (0.62, 0.45, 0.3), (0.1, -0.06, 0.05), follows_robot=True),
    "office": Shot(20, (-3, -1.2, 6.5), (1.2, 0, 0), follows_robot=True),
    "park_gate": Shot(19, (-8, -6.5, 3.4), (0, 1, 0.9)),
    "parking": Shot(24, (-4.5, 5, 2.6), (1, -0.5, 1), follows_robot=True),
    "parking_and_leaving": Shot(37, (7, 3.5, 2.4), (0, 0, 0.9), follows_robot=True),
    "parking_at_corner": Shot(12, (-7, 5, 4), (4, -3, 1), follows_robot=True),
    "parking_in_traffic": Shot(20, (9, 3, 4.5), (-4, 0.5, 0.5), follows_robot=True),
    "playpen": Shot(12, (-0.6, -0.55, 0.55), (0.2, 0.1, 0), follows_robot=True),
    "rough_ground": Shot(12, (0.9, 1.5, 0.7), (0.1, 0, 0.2), follows_robot=True),
    "square": Shot(45, (1, 8.2, 4.6), (1.5, -3, 0.3)),
    "tetra_l2j": Shot(3, (0.8, -0.95, 0.6), (0, 0, 0.22), follows_robot=True),
    "tetra_l3j": Shot(3, (0.8, 0.95, 0.6), (0, 0, 0.25), follows_robot=True),
    "tight_parking": Shot(26, (0.8, 6, 4.5), (0.8, 0, 0.5), follows_robot=True),
    "tight_slot": Shot(20, (4, 8, 5), (0, 1, 0.8)),
    "town": Shot(600, (35, 22, 24), (62, 58, 0)),
    "village": Shot(70, (-24, -6, 9), (-10, 8, 0.5)),
    "village_owl": Shot(60, (10, -40, 42), (-5, 5, 0)),
}

# With the scenario file to draw.
ASSIGNMENTS = {
    "camera_line": ("shadows.yaml", Shot(6, (-0.9, 0.2, 0.8), (0.35, -0.1, 0), follows_robot=True, seed=3)),
    "fetch_and_carry": ("on_to_the_table.yaml", Shot(5.8, (0.45, -0.72, 0.45), (0.28, 0.05, 0.17), True, seed=3)),
    "kalman_filter": ("hall.yaml", Shot(45, (6, -4.5, 9), (6, 3.2, 0), seed=3)),
    "line_following": ("track.yaml", Shot(8, (-0.25, -0.2, 0.22), (0.06, 0.03, 0), follows_robot=True, seed=3)),
    "mapping": ("empty_rooms.yaml", Shot(20, (4.5, -2, 8), (4.5, 2.6, 0), seed=3)),
    "maze": ("simple.yaml", Shot(24, (1.2, -0.8, 3.4), (1.2, 1.07, 0), seed=3)),
    "odometry": ("wrong_track.yaml", Shot(85, (-1, -2.5, 4.9), (-1, 1.45, 0), seed=3)),
    "parking": ("street.yaml", Shot(38, (-4.5, 4.5, 2.8), (0.5, 0, 0.8), follows_robot=True, seed=3)),
    "particle_filter": ("unknown_start.yaml", Shot(0.1, (4, -2, 8), (4, 2.6, 0), seed=3)),
    "path_planning": ("across.yaml", Shot(12, (5, -2.5, 9), (5, 3, 0), seed=3)),
    "pid_control": ("floor.yaml", Shot(3.5, (-0.15, -1.25, 1.05), (0.38, 0, 0.08), follows_robot=True, seed=3)),
    "wall_following": ("room.yaml", Shot(25, (-2.2, 0.5, 2.6), (0.5, 0, 0), follows_robot=True, seed=3)),
}
