# RiMEA's test 13: 150 people leave a room by a corridor 2 m wide that leads to stairs. They jam at the room's door, and
# again at the foot of the stairs, which let fewer through.
version: 1
world:
  objects:
    - {name: back, box: [0.2, 8.4, 2], at: [-0.1, 0, 1]}
    - {name: side, repeat: 2, box: [5, 0.2, 2], at: [2.5, -4.1 + 8.2 * $index, 1]}
    - {name: beside_the_corridor, repeat: 2, box: [20, 3.2, 6], at: [15, -2.6 + 5.2 * $index, 3]}
    - {name: flight, stairs: [5, 2, 3], at: [17, 0]}
    - {name: landing, box: [3, 2, 0.2], at: [23.5, 0, 2.9]}
places:
  - {name: corridor, at: [8, 0], size: [3, 2]}
  - {name: foot_of_the_stairs, at: [15.5, 0], size: [3, 2]}
  - {name: top, at: [24, 0, 3], size: [2, 2], height: 3}
people:
  - {repeat: 150, at: [0.3 + 0.48 * ($index % 10), -3.6 + 0.51 * floor($index / 10)], speed: [1.1, 1.6]}
evacuation: {exits: top, alarm: 0}
physics: {step: 0.1}
duration: 10min
