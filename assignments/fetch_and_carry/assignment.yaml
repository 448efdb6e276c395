# Pick up the red can, and put it down at the goal.
version: 1
title: Fetch and carry
scenarios:
  - {name: to_the_mark, file: to_the_mark.yaml}
  - {name: on_to_the_table, file: on_to_the_table.yaml}
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: delivers the can, points: 70, measure: success_rate}
  - {name: puts it near the goal, points: 30, measure: goal_distance, full: 8cm, zero: 15cm}
