# Change these files to suit your lab, and try them with `simrob check`.
# Students get all of them except the folder `solutions`. README.md is their hand-out.
version: 1
title: The traffic light
scenarios:
  - {name: road, file: road.yaml}
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: obeys the light, points: 70, measure: success_rate}
  - {name: is quick, points: 30, measure: time, full: 22, zero: 60}  # or any number that the judge returns
