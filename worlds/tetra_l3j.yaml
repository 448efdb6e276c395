# A robot walks on four legs, with three joints in each leg. Its gait was found by `simrob optimize tetra_l3j`.
version: 1
world:  # a running track
  ground: {colour: "#5c8a70"}
  lines:
    - {name: lane, repeat: 6, points: [[-2, 1.2 * $index - 3], [120, 1.2 * $index - 3]], width: 4cm, colour: white}
robots:
  - name: walker
    model: tetra_l3j
    controller: gait
    params:
      durations: [0.053s, 0.0798s, 0.0544s, 0.0506s]
      angles:
        thigh: [-0.237rad, -0.701rad, -0.339rad, 0.348rad]
        shin: [1.416rad, 0.834rad, 0.754rad, 0.05rad]
        paw: [0.371rad, -0.654rad, -0.744rad, -0.297rad]
      lags: {right: 0.5, rear: 0.443}
task: {walk: {min_distance: 30, slip_cost: 3}}
physics: {step: 5ms}
control_rate: 50
duration: 60
