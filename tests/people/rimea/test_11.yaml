# RiMEA's test 11: 1,000 people start on the left of a room with two doors on the right. Most take the nearer, but not all.
version: 1
world:
  objects:
    - {name: end, repeat: 2, box: [0.2, 20.4, 2], at: [-0.1 + 30.2 * $index, 10, 1]}
    - {name: south, box: [30, 0.2, 2], at: [15, -0.1, 1]}
    - {name: before_the_doors, box: [20, 0.2, 2], at: [10, 20.1, 1]}
    - {name: between_them, box: [5, 0.2, 2], at: [23.5, 20.1, 1]}
    - {name: after_them, box: [3, 0.2, 2], at: [28.5, 20.1, 1]}
places:
  - {name: near_door, at: [20.5, 21.7], size: [4, 2]}
  - {name: far_door, at: [26.5, 21.7], size: [4, 2]}
people:
  - {repeat: 1000, at: [0.5 + 0.5 * ($index % 26), 0.5 + 0.5 * floor($index / 26)], speed: [1.1, 1.6]}
evacuation: {exits: [near_door, far_door], alarm: 0}
physics: {step: 0.1}
duration: 20min
