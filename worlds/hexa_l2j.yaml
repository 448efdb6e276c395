# A robot walks on six legs, with two joints in each leg. Its gait was found by `simrob optimize hexa_l2j`.
version: 1
world:  # a running track
  ground: {colour: "#5c8a70"}
  lines:
    - {name: lane, repeat: 6, points: [[-2, 1.2 * $index - 3], [120, 1.2 * $index - 3]], width: 4cm, colour: white}
robots:
  - name: walker
    model: hexa_l2j
    controller: gait
    params:
      durations: [0.0599s, 0.1512s, 0.0855s, 0.151s]
      angles:
        thigh: [-0.951rad, -0.159rad, 0.262rad, -0.411rad]
        shin: [0.096rad, 0.322rad, 0.002rad, 1.426rad]
      lags: {right: 0.5, rear: 0.006, middle: 0.492}
task: {walk: {min_distance: 30, slip_cost: 3}}
physics: {step: 10ms}
control_rate: 50
duration: 60
