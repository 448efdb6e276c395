# People who see, remember and feel. Curious people visit a robot, anxious ones avoid it, and strangers find their way.
version: 1
world:
  ground: {colour: "#9a8f80"}
  objects:
    - {name: floor, box: [30, 16, 0.1], at: [15, 8, -0.1], looks: &look {mesh: meshes/indoors.3ds, part: gallery}}
    - {name: long_wall, repeat: 2, box: [30.2, 0.2, 2.4], at: [15, 16 * $index, 1.2], looks: {<<: *look, part: art_wall}}
    - {name: end_wall, repeat: 2, box: [0.2, 16, 2.4], at: [30 * $index, 8, 1.2], colour: "#e8e0d0"}
    # The cafe and the cloakroom are behind a partition, with a doorway at each end.
    - {name: partition, box: [0.2, 11, 2.4], at: [22, 8, 1.2], looks: {<<: *look, part: partition}}
    - {name: divider, box: [8, 0.2, 2.4], at: [26, 8, 1.2], colour: "#e8e0d0"}
    - {name: plinth, repeat: 4, box: [0.9, 0.9, 0.8], at: [6 + 10 * ($index % 2), 4.5 + 7 * floor($index / 2), 0.4], colour: white}
    - {name: globe, repeat: 2, sphere: 0.4, at: [6 + 10 * $index, 4.5 + 7 * $index, 1.2], colour: teal}
    - {name: column, repeat: 2, cylinder: {radius: 0.25, height: 1}, at: [16 - 10 * $index, 4.5 + 7 * $index, 1.3], colour: "#c8963e"}
    - {name: counter, box: [0.8, 3, 1], at: [28.8, 12, 0.5], looks: {<<: *look, part: counter}}
    - {name: table, repeat: 3, cylinder: {radius: 0.35, height: 0.74}, at: [24.6 + 1.3 * $index, 8.5, 0.37],
       looks: {<<: *look, part: table}}
    - {name: chair, repeat: 4, box: [0.5, 0.5, 0.5], at: [23.95 + 1.3 * $index, 8.5, 0.25], yaw: 90deg,
       looks: {<<: *look, part: chair}}
    - {name: suitcase, box: [0.5, 0.25, 0.6], at: [28, 6, 0.3], mass: 8, colour: red}

places:
  - {name: entrance, at: [2, 8], size: [3.6, 6]}
  - {name: exhibit, repeat: 4, at: [6 + 10 * ($index % 2), 4.5 + 7 * floor($index / 2)], size: [4, 4]}
  - {name: cafe, at: [26.25, 11], size: [5.5, 5], seats: [{repeat: 4, at: [23.95 + 1.3 * $index, 8.5], yaw: 90deg}]}
  - {name: cloakroom, at: [26.5, 5], size: [5, 5]}

signposts:
  - {name: to_the_cafe, at: [21.85, 11], yaw: 180deg, shows: cafe, range: 10}

profiles:
  - {name: curious, speed: [1, 1.3], personality: {openness: [0.8, 1], neuroticism: [0, 0.2]}, colour: "#2a9d6a"}
  - {name: anxious, speed: [1, 1.3], personality: {openness: [0, 0.3], neuroticism: [0.8, 1]}, colour: "#7a5ac8"}
  - {name: stranger, knows: [entrance], colour: "#e8892a"}

people:
  - &visitor {name: fan, repeat: 5, profile: curious, at: exhibit, route: [{wait: [4, 12]}, exhibit], loop: true}
  - {<<: *visitor, name: worrier, profile: anxious}
  - {name: tourist, repeat: 3, profile: stranger, at: entrance, route: [{wait: 15 * $index}, cafe]}
  - {name: traveller, profile: stranger, at: entrance, route: [{find: suitcase}, entrance]}

events:
  - {name: a tray falls, when: {time: 45}, then: {witness: people, at: [11, 8], desirable: -0.7}}

robots:
  - {name: rover, model: pioneer, at: [11, 8], controller: avoid}
duration: 120
