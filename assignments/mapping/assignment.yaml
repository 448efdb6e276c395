# Build an occupancy grid from laser scans, with known poses.
version: 1
title: Occupancy mapping
scenarios:
  - {name: empty_rooms, file: empty_rooms.yaml}
  - {name: visitor, file: visitor.yaml}
forbid: [grid]
practice_seeds: 1..5
private_seed_count: 10
rubric:
  - {name: maps the rooms, points: 50, measure: success_rate}
  - {name: is exact, points: 20, measure: score, scenario: empty_rooms, full: 88%, zero: 70%}
  - {name: forgets the visitors, points: 30, measure: score, scenario: visitor, full: 88%, zero: 78%}
