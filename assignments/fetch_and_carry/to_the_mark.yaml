# A red can and a blue one stand ahead of the robot. Their places are random, so either may be on the left.
version: 1
let:
  side: {choice: [-1, 1]}
  goal_y: {uniform: [-0.5, 0.5]}
  table: 0  # its height
world:
  objects:
    - name: can
      cylinder: {radius: 0.025, height: 0.12}
      at: [{uniform: [0.9, 1.3]}, {uniform: [0.35 * $side - 0.1, 0.35 * $side + 0.1]}, 0.06]
      mass: 150g
      friction: 0.8
      colour: red
    - name: other can
      cylinder: {radius: 0.025, height: 0.12}
      at: [{uniform: [0.9, 1.3]}, {uniform: [-0.35 * $side - 0.1, -0.35 * $side + 0.1]}, 0.06]
      mass: 150g
      colour: blue
  lines:
    - {name: mark, points: [[-1.005, $goal_y, $table], [-0.995, $goal_y, $table]], width: 0.16, colour: green}
robots:
  - name: robot
    model: mobile_arm
    drive: {noise: 0.003}
    sensors:
      - {name: eye, rate: 2}
task: {deliver: {object: can, to: [-1, $goal_y, $table + 0.06], within: 15cm, put_down: true, hand_goal: world}}
duration: 60
