# A legged robot crosses a stony hill: 10deg up, a flat top, and 10deg down. Each seed changes the stones and the start.
# The stones stand 1 to 4.5 cm high. That is up to 13% of a leg with a paw, and 15% of one without.
version: 1
let:
  tallest_stone: 0.045
  slope: 10deg
  run: 1.8  # of each slope, seen from above
  rise: $run * sin($slope) / cos($slope)
  side: {choice: [-1, 1]}
  away: {uniform: [20deg, 45deg]}

world:
  ground: {colour: "#6f9150"}
  objects:
    # The slopes begin at x = 1.5 and end at x = 6. Their slabs are 0.4 thick, and mostly under the ground.
    - name: slope
      repeat: 2
      let: {way: 1 - 2 * $index}
      box: [$run / cos($slope), 3, 0.4]
      at: [3.75 - $way * (0.45 + $run / 2 - 0.2 * sin($slope)), 0, $rise / 2 - 0.2 * cos($slope)]
      pitch: -$way * $slope
      colour: &earth "#b0946a"
    - {name: top, box: [0.9, 2.998, $rise], at: [3.75, 0, $rise / 2], colour: *earth}
    - {name: path, box: [9.5, 2.996, 0.002], at: [3.75, 0, 0], colour: *earth}

    # One stone in each cell of 30 cm, in 21 rows of 9.
    - name: stone
      repeat: 189
      let:
        shift_x: {uniform: [-0.04, 0.04]}
        shift_y: {uniform: [-0.1, 0.1]}
        height: {uniform: [0.01, $tallest_stone]}
        turn: {uniform: [0, 180deg]}
        x: 0.75 + 0.3 * floor($index / 9) + $shift_x
        climbed: (2.25 - abs($x - 3.75)) / $run  # from 0 to 1 on a slope
        on_slope: 1 - abs(floor($climbed))
        tilt: $on_slope * $slope * (2 * floor($x / 3.75) - 1)
      box: [{uniform: [0.16, 0.28]}, {uniform: [0.12, 0.2]}, 2 * $height]
      at: [$x, 0.3 * ($index % 9) - 1.2 + $shift_y, "$rise * max(0, min(1, $climbed))"]
      yaw: $turn
      pitch: $tilt * cos($turn)
      roll: $tilt * sin($turn)
      colour: {choice: ["#8d8a84", "#a39e94", "#77746f", "#968b7b"]}

    - {name: post, repeat: 2, cylinder: {radius: 0.015, height: 0.9}, at: [7.5, 2.8 * $index - 1.4, 0.45], colour: white}
    - {name: flag, repeat: 2, box: [0.005, 0.25, 0.16], at: [7.5, 3.06 * $index - 1.53, 0.8], colour: red}
    - name: bush
      repeat: 12
      sphere: {uniform: [0.25, 0.5]}
      at: [0.9 * $index - 1, {uniform: [-4.5, -2.4]}, 0.1]
      colour: {choice: ["#3f6b35", "#4d7a3a", "#35592f"]}

robots:
  - name: walker
    model: tetra_l3j
    yaw: $side * $away
    controller: reflex_gait
    params: {heading: -$side * $away}

task: {traverse: {to: [7.5, 0], width: 2}}
physics: {step: 10ms}
control_rate: 50
duration: 90
