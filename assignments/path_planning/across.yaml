# A store of 10 by 7 m. `simrob map across.yaml` made map.yaml from it. The gap between the shelves is too narrow.
version: 1
let:
  goal_x: {uniform: [8.8, 9.2]}
  goal_y: {uniform: [5.8, 6.2]}
world:
  objects:
    - {name: side wall, repeat: 2, box: [10.2, 0.2, 1], at: [5, -0.1 + 7.2 * $index, 0.5], colour: white}
    - {name: end wall, repeat: 2, box: [0.2, 7.4, 1], at: [-0.1 + 10.2 * $index, 3.5, 0.5], colour: white}
    - {name: low shelf, box: [0.5, 2.3, 0.9], at: [2.5, 1.15, 0.45], colour: teal}
    - {name: high shelf, box: [0.5, 2, 0.9], at: [2.5, 3.6, 0.45], colour: teal}
    - {name: bay side, repeat: 2, box: [2, 0.2, 0.9], at: [6, 1.5 + 2 * $index, 0.45], colour: orange}
    - {name: bay end, box: [0.2, 2.2, 0.9], at: [7, 2.5, 0.45], colour: orange}
    - {name: far shelf, box: [0.5, 2, 0.9], at: [7, 6, 0.45], colour: teal}
    - {name: drum, cylinder: {radius: 0.4, height: 0.9}, at: [4.6, 5.4, 0.45], colour: blue}
  lines:
    - {name: goal, points: [[$goal_x - 0.15, $goal_y], [$goal_x + 0.15, $goal_y]], width: 0.3, colour: green}
robots:
  - name: robot
    model: pioneer
    at: [{uniform: [0.8, 1.2]}, {uniform: [0.8, 1.2]}]
    yaw: {uniform: [-180deg, 180deg]}
    sensors:
      - {name: scan, remove: true}
      - {name: position, type: gps, sigma: 5mm}
      - {name: heading, type: compass, sigma: 0.3deg}
    params: {map: map.yaml}
task: {reach: {goal: [$goal_x, $goal_y], within: 0.2, hand_goal: world}}
duration: 90
