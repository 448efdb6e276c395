# Visitors wait at a park's gate until the keeper opens it. Rules written in plain English control the people.
version: 1
world:
  ground: {colour: "#74a04e"}
  objects:
    - name: lawn
      box: [16, 20, 0.02]
      at: [8.2, 0, 0.01]
      looks:
        - &look {mesh: meshes/outdoors.3ds, part: park}
        - {<<: *look, part: tree, repeat: 4, at: [12, -12 + 8 * $index, 0], yaw: $index}
        - {<<: *look, part: cherry, repeat: 4, at: [-5 + 4 * $index, 11.5, 0], yaw: $index}
        - {<<: *look, part: terrace, at: [-24, 10, 0]}
    - {name: fence, repeat: 2, box: [0.15, 8.5, 1.1], at: [0, -5.75 + 11.5 * $index, 0.55], looks: {<<: *look, part: railings}}
    - {name: side, repeat: 2, box: [16.3, 0.4, 1.1], at: [8.1, -10 + 20 * $index, 0.55],
       looks: {<<: *look, part: hedge, size: [15.9, 0.4, 1.1]}}
    - {name: back, box: [0.4, 20.4, 1.1], at: [16.3, 0, 0.55], looks: {<<: *look, part: hedge, size: [20.4, 0.5, 1.1], yaw: 90deg}}
    - {name: hut, box: [2.5, 2.5, 2.4], at: [13, 7.5, 1.2], looks: {<<: *look, part: hut}}
    - {name: leaf, box: [0.08, 3, 1], at: [0.2, 0, 0.6], colour: "#c4422f"}
places:
  - {name: street, at: [-14, 0], size: [8, 12]}
  - {name: entrance, at: [0, 0], size: [1, 3]}
  - {name: lodge, at: [2, 3], size: [1.5, 1.5]}
  - {name: meadow, at: [9, -3], size: [10, 10]}
moods:
  - {name: cheerful, pace: 1.2}
profiles:
  - {name: visitor, speed: [1, 1.5], colour: orange}
people:
  - {name: guest, repeat: 10, profile: visitor, at: street, goal: meadow}
  - {name: keeper, at: [11, 7], colour: blue}
smart_objects:
  - name: gate
    at: [0, 0, 1.3]
    states:
      - {name: closed, holds: entrance, light: red, moves: {leaf: [0, 0]}}
      - {name: opening, holds: entrance, light: yellow, moves: {leaf: [0, -3]}, next: {after: 3, to: open}}
      - {name: open, light: green}
rules:
  - IF a visitor is within 4 m of the gate AND the gate is closed THEN the visitor waits
  - IF 12 seconds have passed THEN the keeper goes to the lodge
  - IF the keeper is in the lodge THEN the gate becomes opening
  - IF a visitor enters the meadow THEN the visitor becomes cheerful
duration: 45
