# The streets of `parking`, made only of boxes.
extends: parking
world:
  ground: true
  objects:
    - {name: street, mesh: {remove: true}, box: [140, 3, 0.15], at: [40, -1.5, 0.075]}
    - name: parked
      row:
        - &box
          name: first
          mesh: {remove: true}
          size: {remove: true}
          box: [{uniform: [3.7, 4.8]}, $width, 1.4]
          at: [0, $offset + $width / 2, 0.7]
        - {<<: *box, name: after_short_gap}
        - {<<: *box, name: after_space}
        - {<<: *box, name: beyond}
