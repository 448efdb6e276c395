# Find a gap in a row of cars, and park in it.
version: 1
title: Parallel parking
robot: minibaja
scenarios:
  - {name: street, file: street.yaml}
practice_seeds: 1..5
private_seed_count: 10
limits: {build_time: 120, step_time: 1, episode_time: 30, memory: 512MB}
rubric:
  - {name: parks, points: 70, measure: success_rate, full: 90%}
  - {name: is 25 cm from the kerb, points: 15, measure: kerb_distance, target: 25cm, full: 5cm, zero: 15cm}
  - {name: is parallel, points: 15, measure: heading_error, target: 0, full: 2deg, zero: 3deg}
