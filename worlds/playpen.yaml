# A small rover wanders for a minute in a walled area with boxes. Each seed moves the boxes. Try --robot kit_car too.
version: 1
let: {side: 2.6}

world:
  ground: {colour: "#b9a58a"}
  objects:
    - {name: floor, box: [20, 20, 0.1], at: [0, 0, -0.1], looks: {mesh: meshes/indoors.3ds, part: parquet}}
    - name: wall
      repeat: 4
      box: [0.04, $side + 0.08, 0.2]
      at: [($side / 2 + 0.02) * cos($index * 90deg), ($side / 2 + 0.02) * sin($index * 90deg), 0.1]
      yaw: $index * 90deg
      colour: white
    # One in each quarter of the pen, clear of the start.
    - name: box
      repeat: 4
      let:
        bearing: {uniform: [$index * 90deg + 20deg, $index * 90deg + 70deg]}
        distance: {uniform: [0.55, 0.85]}
      box: [{uniform: [0.15, 0.3]}, {uniform: [0.15, 0.3]}, 0.16]
      at: [$distance * cos($bearing), $distance * sin($bearing), 0.08]
      yaw: {uniform: [0, 90deg]}
      colour: {choice: [red, teal, yellow, green]}

robots:
  - {name: rover, model: uno_rover, yaw: {uniform: [-180deg, 180deg]}, controller: avoid}

task: {survive: {min_distance: 4}}
duration: 60
