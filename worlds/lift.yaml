# A robot takes the lift to the second floor. People take the lift or the stairs, and visitors follow the signs.
version: 1
let:
  storey: 3.2
world:
  ground: {colour: "#74a04e"}
  objects:
    - {name: lobby, box: [14, 9, 0.1], at: [7, 4.5, -0.1], looks: &look {mesh: meshes/indoors.3ds, part: lobby}}
    - {name: floor, repeat: 2, box: [14, 9, 0.2], at: [7, 4.5, $storey * ($index + 1) - 0.1], looks: {<<: *look, part: storey}}
    - &landing {name: lower_landing, repeat: 2, box: [2, 2, 0.2], at: [5, 10, $storey * ($index + 1) - 0.1], colour: "#d9cdb8"}
    - {<<: *landing, name: upper_landing, box: [2.6, 2, 0.2], at: [12.7, 10, $storey * ($index + 1) - 0.1]}
    - {name: flight, repeat: 2, stairs: [5.4, 2, $storey], at: [6, 10, $storey * $index], colour: "#b5654a"}
    - {name: south_wall, box: [14.2, 0.2, 2.8 * $storey], at: [7.1, -0.1, 1.4 * $storey],
       looks: {<<: *look, part: window_wall, scale: [1, 1, $storey / 3.2]}}
    - {name: east_wall, box: [0.2, 11, 2.8 * $storey], at: [14.1, 5.5, 1.4 * $storey],
       looks: {<<: *look, part: book_wall, scale: [1, 1, $storey / 3.2]}}
    - {name: pillar, box: [0.3, 0.3, 2 * $storey - 0.2], at: [0.2, 8.8, $storey - 0.1], colour: "#e8e0d0"}
    - {name: desk, repeat: 3, box: [0.8, 2, 0.75], at: [12.6, 2, $storey * $index + 0.375], looks: {<<: *look, part: desk}}

lifts:
  - {name: lift, at: [-1, 3], floors: [0, $storey, 2 * $storey], capacity: 6, cost: 8}

places:
  - {name: street, at: [-7, 8], size: [5, 6]}
  - {name: library, at: [10, 6, $storey], size: [5, 4], height: $storey}
  - {name: office, at: [10, 6, 2 * $storey], size: [5, 4], height: $storey}
  - {name: stairs, at: [8.7, 10], size: [5.4, 2], users: [clerk, student]}

signposts:
  - {name: directory, at: [0.05, 8.8, 2.1], yaw: 180deg, shows: [library, office]}

profiles:
  - {name: clerk, speed: [1.2, 1.5]}
  - {name: student, speed: [1.3, 1.6]}
  - {name: visitor, speed: [0.8, 1], knows: [street]}

people:
  - {name: clerk, repeat: 4, profile: clerk, at: street, route: [{wait: [0, 10]}, office]}
  - {name: student, repeat: 5, profile: student, at: street, route: [{wait: [0, 30]}, library, {wait: [20, 40]}, street]}
  - {name: visitor, repeat: 2, profile: visitor, at: street, route: [{wait: [0, 10]}, library]}

robots:
  - name: courier
    model: pioneer
    sensors:
      - {name: lift, type: lift}
      - {name: compass, type: compass, sigma: 0.3deg}
    at: [6, 3]
    yaw: 180deg
    controller: take_lift
    params: {cabin: 7, floor: 2, onward: 6}
task:
  reach: {goal: [5, 3], goal_height: 2 * $storey, within: 1}
duration: 240
