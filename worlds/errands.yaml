# The Pioneer finds out where it is in the office, and visits several places. It avoids boxes and people not on its map.
version: 1
extends: office
let:
  pace: {uniform: [0.3, 0.6]}
world:
  objects:
    - {name: carton, box: [0.5, 0.5, 0.5], at: [{uniform: [7, 10]}, {choice: [6.5, 7.5]}, 0.25], colour: yellow}
    - {name: crate, box: [0.4, 0.6, 0.5], at: [{uniform: [13, 15]}, {choice: [6.5, 7.5]}, 0.25], colour: yellow}
    - name: cook
      cylinder: {radius: 0.2, height: 1.7}
      looks: {mesh: meshes/figures.3ds, part: long_hair, yaw: -90deg, colour: red}
      path: {points: [[17.4, 2, 0.85], [17.4, 9.5, 0.85]], speed: $pace}
    - name: clerk
      cylinder: {radius: 0.2, height: 1.7}
      looks: {mesh: meshes/figures.3ds, part: short_hair, yaw: 90deg, colour: blue}
      path: {points: [[6.2, 1.5, 0.85], [6.2, 5.2, 0.85]], speed: $pace}
robots:
  - name: pioneer
    controller: navigate
    params:
      map: maps/office.yaml  # from `simrob map office`
      places: {desks: [11.3, 4.6], kitchen: [18.2, 1.6], lab: [11.3, 12.2], study: [2.5, 3]}
      route: [desks, kitchen, lab]
task: {reach: {goal: [11.3, 12.2]}}
duration: 240
