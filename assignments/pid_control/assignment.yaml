# Drive to a pose by feedback, and stop there.
version: 1
title: PID control
scenarios:
  - {name: floor, file: floor.yaml}
  - {name: heavy, file: heavy.yaml}
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: arrives, points: 60, measure: success_rate}
  - {name: is quick, points: 25, measure: time, full: 15, zero: 30}
  - {name: goes directly, points: 15, measure: distance, full: 3.3, zero: 4.5}
