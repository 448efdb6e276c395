# A goal 3 m away, in a random direction and with a random heading. A tracker on the ceiling sees the robot.
version: 1
let:
  bearing: {uniform: [-180deg, 180deg]}
  goal_x: 3 * cos($bearing)
  goal_y: 3 * sin($bearing)
  goal_yaw: {uniform: [-180deg, 180deg]}
world:
  lines:
    - name: arrow
      let: {a: $goal_yaw + 150deg, b: $goal_yaw - 150deg}
      points: [[$goal_x + 0.4 * cos($a), $goal_y + 0.4 * sin($a)], [$goal_x, $goal_y],
               [$goal_x + 0.4 * cos($b), $goal_y + 0.4 * sin($b)]]
      width: 4cm
      colour: green
robots:
  - name: robot
    model: pioneer
    drive: {systematic_error: {wheel_radius: [{normal: [0, 2%]}, {normal: [0, 2%]}]}}
    sensors:
      - {name: scan, remove: true}
      - {name: position, type: gps, sigma: 3mm}
      - {name: heading, type: compass, sigma: 0.3deg}
task: {reach: {goal: [$goal_x, $goal_y], within: 5cm, goal_yaw: $goal_yaw, within_yaw: 3deg, hand_goal: world}}
duration: 40
