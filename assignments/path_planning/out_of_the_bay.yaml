# The same store. The robot starts in the bay, and the goal is just behind that, so it must first drive away from it.
version: 1
extends: across.yaml
let:
  goal_x: {uniform: [8.3, 8.7]}
  goal_y: {uniform: [2.3, 2.7]}
robots:
  - {name: robot, at: [{uniform: [5.9, 6.2]}, {uniform: [2.4, 2.6]}]}
