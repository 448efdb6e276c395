# Follow a red line by camera.
version: 1
title: Following a line by camera
scenarios:
  - {name: plain, file: plain.yaml}
  - {name: shadows, file: shadows.yaml}
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: follows the line, points: 60, measure: success_rate}
  - {name: stays on its middle, points: 20, measure: error, full: 15mm, zero: 60mm}
  - {name: is quick, points: 20, measure: time, full: 20, zero: 40}
