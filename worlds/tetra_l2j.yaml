# Four legs walk straight ahead, by a table that `simrob optimize tetra_l2j` evolved.
version: 1
robots:
  - name: walker
    model: tetra_l2j
    controller: gait
    params:
      durations: [0.1666s, 0.0989s, 0.0714s, 0.0601s]
      angles:
        thigh: [-0.152rad, -0.183rad, -0.132rad, -0.838rad]
        shin: [0.36rad, 0.728rad, 0.317rad, 0.131rad]
      lags: {right: 0.5, rear: 0.878}
task: {walk: {min_distance: 30, slip_cost: 3}}
physics: {step: 5ms}
control_rate: 50
duration: 60
