# The Mini-Baja, with two lasers and no map, parks in several moves in a gap that is 1.25 to 1.4 times its length.
version: 1
let:
  slot: {uniform: [2.9, 3.2]}
world:
  ground: {colour: "#55585e"}
  objects:
    - name: wall
      box: [26, 0.3, 1]
      at: [0, -0.15, 0.5]
      looks:  # with the houses behind it, which are only drawn
        - {box: [26, 0.3, 1], colour: "#d8d2c4"}
        - {mesh: meshes/outdoors.3ds, part: terrace, at: [0, -2, -0.5], yaw: 180deg}
    - {name: far_wall, box: [26, 0.3, 1], at: [0, 6.15, 0.5], colour: "#d8d2c4"}
    - &skip {name: behind, box: [3, 1.6, 1.1], at: [-1.5 - $slot / 2, 0.95, 0.55], colour: yellow}
    - {<<: *skip, name: ahead, at: [1.5 + $slot / 2, 0.95, 0.55], colour: teal}
    - {name: van, mesh: meshes/van.3ds, size: [4.6, 1.8, 1.7], at: [-7.5, 1.1], colour: white}
    - {name: saloon, mesh: meshes/saloon.3ds, size: [4.4, 1.8, 1.4], at: [7.5, 1.1], colour: red}
robots:
  - name: baja
    model: minibaja
    sensors:  # on opposite corners, so that together they see all round
      - &corner {name: scan, preset: ust-10lx, at: [1.95, 0.7, 0.75], yaw: 45deg, beams: 271, rate: 10}
      - {<<: *corner, name: rear_scan, at: [-0.35, -0.7, 0.75], yaw: -135deg}
    at: [{uniform: [-8, 6]}, 3.9]
    yaw: {choice: [0, 180deg]}
    controller: navigate
task:
  reach: {goal: [-0.8, 1], goal_yaw: 0, within: 10cm, within_yaw: 3deg, hand_goal: odometry}
duration: 180
