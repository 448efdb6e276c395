# Plan a short way over a map, and drive it.
version: 1
title: Path planning
scenarios:
  - {name: across, file: across.yaml}
  - {name: out_of_the_bay, file: out_of_the_bay.yaml}
forbid: [planner]
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: arrives, points: 60, measure: success_rate}
  - {name: short way across, points: 20, measure: distance, scenario: across, full: 12.3, zero: 14}
  - {name: short way out of the bay, points: 20, measure: distance, scenario: out_of_the_bay, full: 7, zero: 8}
