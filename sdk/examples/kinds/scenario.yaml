# A tricycle drives in a circle of 1 m radius, round a source of gas.
version: 1
kinds: build/example_kinds.so

robots:
  - name: trike
    drive: {type: tricycle, track: 0.4, wheelbase: 0.5, wheel_radius: 0.08}
    body: [{box: [0.5, 0.3, 0.1], at: [0.2, 0, 0.15], mass: 8}]
    sensors: [{name: nose, type: gas, source: [0, 1], half_distance: 0.5}]
    controller: constant
    params: {speed: 0.5, steer: 26.565deg}

task: {turn: {by: 360deg}}
duration: 30
