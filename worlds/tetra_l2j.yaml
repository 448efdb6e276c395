# A robot walks on four legs, with two joints in each leg. Its gait was found by `simrob optimize tetra_l2j`.
version: 1
world:  # a running track
  ground: {colour: "#5c8a70"}
  lines:
    - {name: lane, repeat: 6, points: [[-2, 1.2 * $index - 3], [120, 1.2 * $index - 3]], width: 4cm, colour: white}
robots:
  - name: walker
    model: tetra_l2j
    controller: gait
    params:
      durations: [0.1074s, 0.0639s, 0.0529s, 0.0509s]
      angles:
        thigh: [0.206rad, -0.222rad, -0.245rad, -0.792rad]
        shin: [0.014rad, 1.238rad, 0.765rad, 0.574rad]
      lags: {right: 0.5, rear: 0.488}
task: {walk: {min_distance: 30, slip_cost: 3}}
physics: {step: 5ms}
control_rate: 50
duration: 60
