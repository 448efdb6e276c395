# Three rooms of 9 by 6 m in all. Each seed moves the furniture. A tracker tells the robot its pose.
version: 1
world:
  objects:
    - {name: side wall, repeat: 2, box: [9.2, 0.2, 1], at: [4.5, -0.1 + 6.2 * $index, 0.5], colour: white}
    - {name: end wall, repeat: 2, box: [0.2, 6.4, 1], at: [-0.1 + 9.2 * $index, 3, 0.5], colour: white}
    - {name: inner wall, repeat: 2, box: [0.15, 3.6, 1], at: [3 + 3 * $index, 1.8 + 2.4 * $index, 0.5], colour: white}
    - name: cupboard
      repeat: 3
      box: [{uniform: [0.5, 1]}, {uniform: [0.3, 0.45]}, 0.8]
      at: [{uniform: [0.7 + 3 * $index, 2.3 + 3 * $index]}, 0.25 + 5.5 * ($index % 2), 0.4]
      colour: teal
    - name: bin
      repeat: 2
      cylinder: {radius: 0.2, height: 0.6}
      at: [0.4 + 8.2 * $index, {uniform: [2, 4]}, 0.3]
      colour: orange
robots:
  - name: robot
    model: pioneer
    at: [1.5, 1.2]
    yaw: {uniform: [-180deg, 180deg]}
    sensors:
      - {name: scan, range: [0.05, 5], dropout: 2%}
      - {name: position, type: gps, sigma: 5mm}
      - {name: heading, type: compass, sigma: 0.2deg}
task: {map: {score: 60%, within: 0.15, area: [[0, 0], [9, 6]]}}
duration: 120
