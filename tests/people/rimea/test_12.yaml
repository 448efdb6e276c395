# RiMEA's test 12: 150 people pass through two rooms of 10 by 10 m. A jam forms before the corridor between them, and
# none at the second room's door, which is as wide.
version: 1
world:
  objects:
    - {name: side, repeat: 2, box: [25.4, 0.2, 2], at: [12.5, -5.1 + 10.2 * $index, 1]}
    - {name: back, box: [0.2, 10, 2], at: [-0.1, 0, 1]}
    - {name: beside_the_corridor, repeat: 2, box: [5, 4.5, 2], at: [12.5, -2.75 + 5.5 * $index, 1]}
    - {name: beside_the_door, repeat: 2, box: [0.2, 4.5, 2], at: [25.1, -2.75 + 5.5 * $index, 1]}
places:
  - {name: before_the_corridor, at: [8.5, 0], size: [3, 6]}
  - {name: before_the_door, at: [23.5, 0], size: [3, 6]}
  - {name: outside, at: [26.7, 0], size: [2, 4]}
people:
  - {repeat: 150, at: [0.5 + 0.5 * ($index % 10), -4.2 + 0.6 * floor($index / 10)], speed: [1.1, 1.6]}
evacuation: {exits: outside, alarm: 0}
physics: {step: 0.1}
duration: 10min
