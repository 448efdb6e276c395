# Like `parking`, but the first openings are a garage entrance (x from 62 to 66.5) and a side street (78 to 86).
version: 1
extends: parking
world:
  objects:
    - name: parked
      at: [{uniform: [56, 56.8]}, 0]
      row:
        - {name: first, size: [4.5, $width, 1.5]}
        - {name: after_short_gap, repeat: 2, gap: "max(0.6, 6.3 - 6.3 * $index)", size: [4.5, $width, 1.5]}
        - {name: after_space, gap: 10}
        - {name: beyond, repeat: 1, gap: {uniform: [1.8 * $buggy_length, 3 * $buggy_length]}}
robots:
  - {name: baja, at: [57, $right_side + 0.7]}
