# Calibrate the odometry with a tracker. Then finish the route without the tracker.
version: 1
title: Odometry and its calibration
scenarios:
  - {name: wrong_track, file: wrong_track.yaml}
  - {name: unequal_wheels, file: unequal_wheels.yaml}
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: finishes the route, points: 60, measure: success_rate}
  - {name: stops at the start, points: 40, measure: goal_distance, full: 15cm, zero: 30cm}
