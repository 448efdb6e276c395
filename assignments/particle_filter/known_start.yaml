# A flat of 8 by 6 m. `simrob map known_start.yaml` made map.yaml from it. The robot starts near (1, 1).
version: 1
world:
  objects:
    - {name: side wall, repeat: 2, box: [8.2, 0.2, 1], at: [4, -0.1 + 6.2 * $index, 0.5], colour: white}
    - {name: end wall, repeat: 2, box: [0.2, 6.4, 1], at: [-0.1 + 8.2 * $index, 3, 0.5], colour: white}
    - {name: inner wall, box: [0.2, 2.6, 1], at: [3, 3, 0.5], colour: white}
    - {name: counter, box: [2.4, 0.6, 0.8], at: [4.3, 4, 0.4], colour: teal}
    - {name: cupboard, box: [1.4, 1, 0.8], at: [7.3, 0.5, 0.4], colour: teal}
    - {name: stove, cylinder: {radius: 0.4, height: 0.8}, at: [0.4, 5.6, 0.4], colour: orange}
    - {name: pillar, cylinder: {radius: 0.25, height: 1}, at: [5.4, 2.2, 0.5], colour: white}
robots:
  - name: robot
    model: camera_rover
    at: [{uniform: [0.8, 1.2]}, {uniform: [0.8, 1.2]}]
    yaw: {uniform: [-15deg, 15deg]}
    drive: {noise: 0.05}
    sensors:
      - {name: eye, remove: true}
      - {name: scan, beams: 36, sigma: 0.03}
    params: {map: map.yaml}
task: {localise: {length: 10, within: 0.25, within_yaw: 10deg, settle: 10}}
duration: 120
