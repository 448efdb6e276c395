# A robot walks on six legs, with three joints in each leg. Its gait was found by `simrob optimize hexa_l3j`.
version: 1
world:  # a running track
  ground: {colour: "#5c8a70"}
  lines:
    - {name: lane, repeat: 6, points: [[-2, 1.2 * $index - 3], [120, 1.2 * $index - 3]], width: 4cm, colour: white}
robots:
  - name: walker
    model: hexa_l3j
    controller: gait
    params:
      durations: [0.215s, 0.1147s, 0.0512s, 0.0783s]
      angles:
        thigh: [0.607rad, -0.177rad, -0.816rad, -0.411rad]
        shin: [0.045rad, 1.22rad, 0.158rad, 0.384rad]
        paw: [-0.093rad, -0.924rad, 0.201rad, -0.146rad]
      lags: {right: 0.5, rear: 0.016, middle: 0.512}
task: {walk: {min_distance: 30, slip_cost: 3}}
physics: {step: 10ms}
control_rate: 50
duration: 60
