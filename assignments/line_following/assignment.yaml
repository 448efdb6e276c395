# Follow a black line round a white floor.
version: 1
title: Line following
robot: puck
scenarios:
  - {name: track, file: track.yaml}
practice_seeds: 1..5
private_seed_count: 10
limits: {build_time: 120, step_time: 1, episode_time: 30, memory: 512MB}
rubric:
  - {name: follows the line, points: 60, measure: success_rate}
  - {name: stays on its middle, points: 20, measure: error, full: 3mm, zero: 10mm}
  - {name: is quick, points: 20, measure: time, full: 45, zero: 90}
