# A hall of 12 by 8 m. Its landmarks never move. The start is random, and so are the crates that hide landmarks.
version: 1
world:
  objects:
    - {name: south wall, box: [12, 0.2, 1], at: [6, -0.1, 0.5], colour: white}
    - {name: north wall, box: [12, 0.2, 1], at: [6, 8.1, 0.5], colour: white}
    - {name: west wall, box: [0.2, 8.4, 1], at: [-0.1, 4, 0.5], colour: white}
    - {name: east wall, box: [0.2, 8.4, 1], at: [12.1, 4, 0.5], colour: white}
    - name: post
      repeat: 8
      landmark: $index
      cylinder: {radius: 0.08, height: 1}
      at: [0.3 + 3.8 * ($index % 4), 0.3 + 7.4 * floor($index / 4), 0.5]
      colour: red
    - name: crate
      repeat: 4
      box: [0.6, 0.6, 0.8]
      at: [{uniform: [3 + 3.5 * ($index % 2), 5.5 + 3.5 * ($index % 2)]}, 2.75 + 2.5 * floor($index / 2), 0.4]
      colour: teal
robots:
  - name: robot
    model: robot.yaml
    at: [{uniform: [1.1, 1.9]}, {uniform: [1.1, 1.9]}]
    yaw: {uniform: [-20deg, 20deg]}
task: {localise: {length: 28, within: 0.2, within_yaw: 8deg}}
duration: 150
