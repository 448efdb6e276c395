# RiMEA's test 9: 1,000 people leave a room of 30 by 20 m by four doors of 1 m. With --set let.doors=2, it takes twice as long.
version: 1
let: {doors: 4}
world:
  objects:
    - {name: end, repeat: 2, box: [0.2, 20.4, 2], at: [-0.1 + 30.2 * $index, 10, 1]}
    - {name: middle, repeat: 2, box: [14, 0.2, 2], at: [15, -0.1 + 20.2 * $index, 1]}
    - {name: corner, repeat: 4, box: [7, 0.2, 2], at: [3.5 + 23 * ($index % 2), -0.1 + 20.2 * floor($index / 2), 1]}
    - {name: shut_door, repeat: 4 - $doors, box: [1, 0.2, 2], at: [7.5 + 15 * $index, 20.1, 1]}
places:
  - {name: door, repeat: $doors, at: [7.5 + 15 * ($index % 2), -1.7 + 23.4 * floor($index / 2)], size: [4, 2]}
people:
  - {repeat: 1000, at: [2 + 0.667 * ($index % 40), 2 + 0.667 * floor($index / 40)], speed: [1.1, 1.6]}
evacuation: {exits: door, alarm: 0}
physics: {step: 0.1}
duration: 20min
