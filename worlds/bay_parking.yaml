# The Mini-Baja looks for a free bay and reverses into it. Each seed gives a different row of cars.
# The aisle runs along +x at y > 0, and the bays open onto it at y = 0.
version: 1
let:
  angle: 90deg  # between the aisle and the bays
  width: 2.5
  pitch: $width / sin($angle)  # along the aisle
  skew: $width / 2 * abs(cos($angle)) / sin($angle)
  depth: 5 + 2 * $skew
  back: $depth * sin($angle)
  free: {choice: [2, 3, 4, 5, 6]}  # the free bay, counted from 0

world:
  ground: {colour: "#5b5e64"}
  lines:
    - name: line
      repeat: 10
      width: 10cm
      colour: white
      points: [[$index * $pitch, 0], [$index * $pitch + $depth * cos($angle), -$back]]
  objects:
    - {name: verge, box: [60, 3, 0.15], at: [15, -$back - 1.7, 0.075], colour: "#6f9450"}
    - name: hedge
      box: [60, 0.8, 1.1]
      at: [15, -$back - 1.7, 0.7]
      looks:  # with the trees and houses behind it, which are only drawn
        - {mesh: meshes/outdoors.3ds, part: hedge, size: [60, 0.8, 1.1]}
        - {mesh: meshes/outdoors.3ds, part: lime, repeat: 7, at: [-27 + 9 * $index, -1, -0.55], yaw: $index}
        - {mesh: meshes/outdoors.3ds, part: terrace, repeat: 2, at: [-15 + 30 * $index, -4, -0.7], yaw: 180deg}
    - {name: far_verge, box: [60, 3, 0.15], at: [15, 8.5, 0.075], colour: "#6f9450"}
    - name: car
      repeat: 8
      let:
        bay: "$index + min(1, max(0, $index - $free + 1))"
        length: {uniform: [3.7, 4.7]}
        inwards: {uniform: [$skew + $length / 2 + 0.1, $skew + $length / 2 + 0.3]}
        aside: {uniform: [-0.15, 0.15]}
        facing: {choice: [0deg, 180deg]}
        askew: {uniform: [-1deg, 1deg]}
      mesh: {choice: [meshes/hatchback.3ds, meshes/saloon.3ds, meshes/van.3ds]}
      size: [$length, {uniform: [1.6, 1.85]}, {uniform: [1.4, 1.7]}]
      at:
        - ($bay + 0.5) * $pitch + $inwards * cos($angle) + $aside * sin($angle)
        - $aside * cos($angle) - $inwards * sin($angle)
      yaw: $facing - $angle + $askew
      colour: {choice: [red, blue, white, silver, teal, yellow, green, black]}

robots:
  - name: baja
    model: minibaja
    at: [-1, {uniform: [1.7, 3]}]
    yaw: {uniform: [-3deg, 3deg]}
    controller: park_fsa
    params: {bay_angle: $angle}

task:
  park_in_bay: {angle: $angle, width: $width, depth: $depth, count: 9}
duration: 120
