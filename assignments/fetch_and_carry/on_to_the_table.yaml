# The same, but the goal is on a table, so the can cannot be pushed there.
version: 1
extends: to_the_mark.yaml
let:
  table: {uniform: [0.16, 0.2]}
world:
  objects:
    - {name: table, cylinder: {radius: 0.13, height: $table}, at: [-1, $goal_y, $table / 2], colour: white}
