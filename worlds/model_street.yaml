# A model car parks between boxes, with a plank as the kerb. Each seed gives a different street.
# The plank runs along +x at y = 0, and the road is at y > 0.
version: 1
let:
  car_length: 0.43
  short_gap: 1.3 * $car_length  # the longest that is too short

world:
  ground: {colour: "#b9a58a"}
  objects:
    - {name: floor, box: [20, 20, 0.1], at: [0, 0, -0.1], looks: {mesh: meshes/indoors.3ds, part: parquet}}
    - {name: plank, box: [8, 0.1, 0.06], at: [3, -0.05, 0.03], colour: "#7a5230"}
    - {name: wall, box: [8, 0.05, 0.4], at: [3, -0.425, 0.2], colour: white}
    - name: parked
      at: [{uniform: [-0.3, -0.1]}, 0]
      row:
        - &box
          name: first
          let:
            width: {uniform: [0.17, 0.22]}
            height: {uniform: [0.15, 0.22]}
          box: [{uniform: [0.4, 0.55]}, $width, $height]
          # The park task looks for parked things from 5 cm off the kerb.
          at: [0, {uniform: [0.052 + $width / 2, 0.07 + $width / 2]}, $height / 2]
          colour: {choice: [blue, white, silver, teal, yellow, green]}
        - {<<: *box, name: after_short_gap, repeat: {choice: [1, 2]}, gap: {uniform: [0.12, $short_gap]}}
        - {<<: *box, name: after_space, gap: {uniform: [1.9 * $car_length, 3 * $car_length]}}
        - {<<: *box, name: beyond, gap: {uniform: [0.12, $short_gap]}}

robots:
  - name: car
    model: uno_car
    at: [0, {uniform: [0.48, 0.6]}]
    yaw: {uniform: [-3deg, 3deg]}
    controller: park_fsa

task:
  park: {kerb_distance: [2cm, 8cm]}
duration: 90
