# Like `parking`, but the only usable gap is so short that the Mini-Baja needs several moves. It then drives out again.
version: 1
extends: parking_and_leaving
let:
  space: 1.4  # in buggy lengths
world:
  objects:
    - name: parked
      row:
        - {name: after_short_gap, gap: {uniform: [0.6, 1.15 * $buggy_length]}}
        - {name: after_space, gap: $space * $buggy_length}
        - {name: beyond, gap: {uniform: [0.6, 1.15 * $buggy_length]}}
robots:
  - {name: baja, params: {shortest_gap: 1}}
