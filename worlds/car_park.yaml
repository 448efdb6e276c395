# The Mini-Baja, with two lasers and no map, drives to a random point in the lanes of a car park.
version: 1
let:
  bay: 2.7
world:
  ground: {colour: "#55585e"}
  objects:
    - &side
      name: south
      box: [50, 0.3, 1]
      at: [25, -0.15, 0.5]
      looks:  # with the trees and houses behind it, which are only drawn
        - {box: [50, 0.3, 1], colour: white}
        - {mesh: meshes/outdoors.3ds, part: lime, repeat: 6, at: [-22.5 + 9 * $index, -1.5, -0.5], yaw: $index}
        - {mesh: meshes/outdoors.3ds, part: terrace, repeat: 2, at: [-15 + 30 * $index, -5, -0.5], yaw: 180deg}
    - {<<: *side, name: north, at: [25, 33.75, 0.5], yaw: 180deg}
    - &end {name: west, box: [0.3, 34.2, 1], at: [-0.15, 16.8, 0.5], colour: white}
    - {<<: *end, name: east, at: [50.15, 16.8, 0.5]}
    - &cars
      name: row_a
      at: [7, 2.6]
      row:
        - name: car
          repeat: 8
          mesh: {choice: [meshes/hatchback.3ds, meshes/saloon.3ds, meshes/van.3ds]}
          size: [{uniform: [3.7, 4.6]}, 1.8, {uniform: [1.4, 1.7]}]
          yaw: {choice: [-90deg, 90deg]}
          gap: {choice: [$bay - 1.8, $bay - 1.8, 2 * $bay - 1.8]}
          colour: {choice: [red, blue, white, silver, teal, yellow, green, black]}
    - {<<: *cars, name: row_b, at: [7, 14.4]}
    - {<<: *cars, name: row_c, at: [7, 19.2]}
    - {<<: *cars, name: row_d, at: [7, 31]}
    - {name: lamp, repeat: 3, cylinder: {radius: 0.15, height: 4}, at: [6.2 + 13.5 * $index, 16.8, 2],
       looks: {mesh: meshes/outdoors.3ds, part: lamp, at: [0, 0, -2]}}
  lines:
    - {repeat: 16, points: [[7.45 + $bay * $index, 0.2], [7.45 + $bay * $index, 5]], width: 0.1, colour: white}
    - {repeat: 16, points: [[7.45 + $bay * $index, 12], [7.45 + $bay * $index, 21.6]], width: 0.1, colour: white}
    - {repeat: 16, points: [[7.45 + $bay * $index, 28.6], [7.45 + $bay * $index, 33.4]], width: 0.1, colour: white}
robots:
  - name: baja
    model: minibaja
    sensors:  # on opposite corners, so that together they see all round
      - &corner {name: scan, preset: ust-10lx, at: [1.97, 0.72, 0.55], yaw: 45deg, beams: 271, rate: 10,
                 range: [0.1, 30]}
      - {<<: *corner, name: rear_scan, at: [-0.37, -0.72, 0.55], yaw: -135deg}
    at: [{uniform: [4, 46]}, {choice: [8.5, 25.1]}]
    yaw: {uniform: [-180deg, 180deg]}
    controller: navigate
task:
  reach:
    goal: [{uniform: [3, 47]}, {choice: [{uniform: [7, 10]}, {uniform: [23.6, 26.6]}]}]
    within: 1
    hand_goal: odometry
duration: 180
