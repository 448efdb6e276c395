# Find and track the pose on a map.
version: 1
title: A particle filter
scenarios:
  - {name: known_start, file: known_start.yaml}
  - {name: unknown_start, file: unknown_start.yaml}
forbid: [filter]
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: knows where it is, points: 70, measure: success_rate}
  - {name: position, points: 30, measure: position_error, full: 8cm, zero: 25cm}
