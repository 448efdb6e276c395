# All walls are joined to the outer wall. Each cell off the first row and column has a wall to its west or its south,
# so exactly one way leads to it.
version: 1
extends: walls.yaml
world:
  objects:
    - name: wall
      repeat: 16
      let: {side: {choice: [180deg, 270deg]}, column: 1 + $index % 4, row: 1 + floor($index / 4)}
      box: [0.02, 0.62, 0.25]
      at: [0.6 * $column + 0.3 * cos($side), 0.6 * $row + 0.3 * sin($side), 0.125]
      yaw: $side
      colour: white
  lines:
    - {name: goal, points: [[2.3, 2.4], [2.5, 2.4]], width: 0.2, colour: green}
task: {reach: {goal: [2.4, 2.4], within: 0.15, hand_goal: world}}
