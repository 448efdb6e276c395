# Follow a wall, with 40 cm between it and the robot's right side.
version: 1
title: Wall following
robot: pioneer
scenarios:
  - {name: room, file: room.yaml}
practice_seeds: 1..5
private_seed_count: 10
limits: {build_time: 120, step_time: 1, episode_time: 30, memory: 512MB}
rubric:
  - {name: follows the wall, points: 60, measure: success_rate}
  - {name: keeps its distance, points: 25, measure: error, full: 0.1, zero: 0.2}
  - {name: is quick, points: 15, measure: time, full: 70, zero: 120}
