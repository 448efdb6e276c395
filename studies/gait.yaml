# Evolves a gait of four states. Every leg plays the same table, and the right side is half a cycle behind the left.
version: 1
scenario: tetra_l2j

vary:
  params.durations: {list: 4, each: [50ms, 250ms]}
  params.angles:
    thigh: {list: 4, each: [-55deg, 35deg]}
    shin: {list: 4, each: [0deg, 90deg]}
  params.lags: {right: 0.5, rear: [0, 1]}

objectives:
  - maximise: fitness_both  # or fitness_distance, fitness_bumpers, fitness_gyroscope

search: {population: 24, generations: 20, finalists: 6, duration: 5}
seeds: {search: 1, final: 1001..1002, fresh: 20001..20010}
