# A Pioneer crosses a room full of obstacles to reach a goal. Each seed changes the obstacles, the start and the goal.
# It is a task to learn: see docs/gymnasium.md.
version: 1

world:
  ground: {colour: "#b5ab94"}
  objects:
    - {name: long_wall, repeat: 2, box: [9.2, 0.1, 0.8], at: [0, 6.1 * $index - 3.05, 0.4], colour: white}
    - {name: short_wall, repeat: 2, box: [0.1, 6, 0.8], at: [9.1 * $index - 4.55, 0, 0.4], colour: white}
    - name: crate
      repeat: 8
      box: [{uniform: [0.3, 0.7]}, {uniform: [0.3, 0.7]}, 0.5 + 0.02 * $index]
      at: [{uniform: [-2.4, 2.4]}, {uniform: [-2.7, 2.7]}, 0.25 + 0.01 * $index]
      yaw: {uniform: [0, 90deg]}
      colour: {choice: [brown, teal, yellow]}
    - name: barrel
      repeat: 4
      cylinder: {radius: {uniform: [0.15, 0.3]}, height: 0.7 + 0.02 * $index}
      at: [{uniform: [-2.4, 2.4]}, {uniform: [-2.7, 2.7]}, 0.35 + 0.01 * $index]
      colour: {choice: [blue, green]}

robots:
  - name: pioneer
    model: pioneer
    at: [-3.7, {uniform: [-2.2, 2.2]}]
    yaw: {uniform: [-90deg, 90deg]}
    drive: {max_speed: 0.8, max_turn_rate: 2}
    sensors: [{name: scan, beams: 37, range: [0.05, 4]}]
    controller: navigate

task: {reach: {goal: [3.7, {uniform: [-2.2, 2.2]}], within: 0.5, hand_goal: odometry}}
control_rate: 5
duration: 40
