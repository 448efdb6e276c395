# Find the way through a maze that the robot has not seen before.
version: 1
title: The maze
scenarios:
  - {name: simple, file: simple.yaml}
  - {name: island, file: island.yaml}
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: reaches the goal, points: 80, measure: success_rate}
  - {name: wastes few steps, points: 20, measure: distance, full: 30, zero: 60}
