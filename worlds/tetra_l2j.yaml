# Four legs walk straight ahead, by a table that `simrob optimize tetra_l2j` evolved.
version: 1
robots:
  - name: walker
    model: tetra_l2j
    controller: gait
    params:
      durations: [0.1268s, 0.0504s, 0.0531s, 0.0536s]
      angles:
        thigh: [0.24rad, -0.067rad, -0.361rad, -0.941rad]
        shin: [0.189rad, 0.561rad, 0.977rad, 0.66rad]
      lags: {right: 0.5, rear: 0.272}
task: {walk: {min_distance: 30, slip_cost: 3}}
physics: {step: 5ms}
control_rate: 50
duration: 60
