# Ten robots among screens and a trolley, filmed by the intelligent camera. The blind robot `dozer` hits a crate.
version: 1
world:
  ground: {colour: "#aeb3ad"}
  objects:
    - {name: floor, box: [14, 14, 0.1], at: [0, 0, -0.1], looks: &look {mesh: meshes/indoors.3ds, part: tiles}}
    - name: wall
      repeat: 4
      box: [0.2, 14.2, 1]
      at: [7 * cos($index * 90deg), 7 * sin($index * 90deg), 0.5]
      yaw: $index * 90deg
      colour: white
    - name: screen
      repeat: 6
      box: [0.15, 2.2, 1.8]
      at: [3.6 * cos($index * 60deg), 3.6 * sin($index * 60deg), 0.9]
      yaw: {uniform: [0, 180deg]}
      colour: {choice: ["#5b84a8", "#d9c9a3", "#7fa37a"]}
    - {name: crate, box: [0.5, 0.5, 0.5], at: [-3, -6, 0.25], mass: 4, looks: {<<: *look, part: crate}}
    - {name: trolley, box: [0.8, 0.5, 0.7], path: {points: [[-5.5, 6.3, 0.35], [5.5, 6.3, 0.35]], speed: 0.4},
       looks: {<<: *look, part: trolley}}
robots:
  - name: rover
    repeat: 9
    model: pioneer
    at: [1.5 * cos($index * 40deg), 1.5 * sin($index * 40deg)]
    yaw: $index * 40deg
    controller: avoid
  - {name: dozer, model: pioneer, at: [-6, -6], params: {speed: 0.1}}

camera:
  - {name: meets the trolley, when: {near: trolley, distance: 1.5}, priority: 2}
  - {name: crosses the middle, when: {near: [0, 0], distance: 0.8}, priority: 1}
  - {name: is in a corner, when: {far: [0, 0], distance: 7.5}, priority: -1}
  - {name: is hemmed in, when: {state: escaping}, priority: 3}
  - {name: touches something, when: {contact: true}, priority: 0}
duration: 90
