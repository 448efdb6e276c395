# The Mini-Baja looks for a gap and parks. Each seed gives a different street.
# The kerb runs along +x at y = 0, and the road is at y > 0.
version: 1
let:
  buggy_length: 2.3
  cars_reach: {uniform: [1.6, 2.15]}  # no car stands farther from the kerb than this
  askew: {uniform: [-3deg, 3deg]}
  # Both right-hand corners of the buggy start 2 to 4 m from the kerb, and at least 0.4 m clear of the cars.
  swing: 1.95 * abs(sin($askew))
  right_side: {uniform: [$cars_reach + 0.4 + $swing, 4 - $swing]}

world:
  ground: false
  objects:
    - {name: street, mesh: meshes/street.3ds}
    - name: parked
      at: [{uniform: [-2.5, -0.5]}, 0]
      row:
        - &car
          name: first
          let:
            make:
              choice:
                - meshes/hatchback.3ds
                - meshes/saloon.3ds
                - meshes/van.3ds
            width: {uniform: [1.45, "min(1.85, $cars_reach - 0.05)"]}
            offset: {uniform: [0.05, "min(0.3, $cars_reach - $width)"]}
          mesh: $make
          size: [{uniform: [3.7, 4.8]}, $width, {uniform: [1.4, 1.7]}]
          at: [0, $offset + $width / 2]
          colour: {choice: [red, blue, white, silver, teal, yellow, green, black]}
        - {<<: *car, name: after_short_gap, repeat: {choice: [1, 2, 3]}, gap: {uniform: [0.6, 1.3 * $buggy_length]}}
        - {<<: *car, name: after_space, gap: {uniform: [1.8 * $buggy_length, 3 * $buggy_length]}}
        - {<<: *car, name: beyond, repeat: 2, gap: {uniform: [0.6, 1.3 * $buggy_length]}}

robots:
  - name: baja
    model: minibaja
    at: [0, $right_side + 0.7]
    yaw: $askew
    controller: park_fsa
    params: {kerb_distance: 25cm}

task: park
duration: 120
