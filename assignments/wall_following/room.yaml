# A room of random size, with a block and a pillar at its walls. The robot starts beside the wall at y = 0.
version: 1
let:
  length: {uniform: [7, 9]}
  width: {uniform: [5, 6.5]}
  depth: {uniform: [0.6, 1.4]}
world:
  objects:
    - {name: south wall, box: [$length, 0.2, 1], at: [$length / 2, -0.1, 0.5], colour: white}
    - {name: north wall, box: [$length, 0.2, 1], at: [$length / 2, $width + 0.1, 0.5], colour: white}
    - {name: west wall, box: [0.2, $width + 0.4, 1], at: [-0.1, $width / 2, 0.5], colour: white}
    - {name: east wall, box: [0.2, $width + 0.4, 1], at: [$length + 0.1, $width / 2, 0.5], colour: white}
    - name: buttress
      box: [{uniform: [0.8, 1.6]}, $depth, 1]
      at: [{uniform: [3, $length - 3]}, $width - $depth / 2, 0.5]
      colour: teal
    - {name: pillar, cylinder: {radius: {uniform: [0.3, 0.6]}, height: 1.1}, at: [{uniform: [4, $length - 2.5]}, 0, 0.55],
       colour: orange}
robots:
  - {name: robot, model: pioneer, at: [1, {uniform: [0.45, 0.8]}], yaw: {uniform: [-15deg, 15deg]}}
task: {follow: {along: wall, side: right, distance: 0.4, within: 0.35, length: 16}}
duration: 120
