# No wall is joined to the outer wall, and the goal is in the middle.
version: 1
extends: walls.yaml
world:
  objects:
    - name: wall
      repeat: 9
      let: {side: {choice: [180deg, 270deg]}, column: 1 + $index % 3, row: 1 + floor($index / 3)}
      box: [0.02, 0.62, 0.25]
      at: [0.6 * $column + 0.3 * cos($side), 0.6 * $row + 0.3 * sin($side), 0.125]
      yaw: $side
      colour: white
  lines:
    - {name: goal, points: [[1.1, 1.2], [1.3, 1.2]], width: 0.2, colour: green}
task: {reach: {goal: [1.2, 1.2], within: 0.15, hand_goal: world}}
