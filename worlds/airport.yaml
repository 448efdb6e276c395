# A Pioneer with a laser crosses an airport hall, among travellers who shop and queue for security.
version: 1
let:
  start_y: {uniform: [6, 9]}
world:
  ground: {colour: "#74a04e"}
  objects:
    # Robots and people meet the plain shapes. `looks` only says how each one is drawn.
    - {name: floor, box: [48, 24, 0.1], at: [24, 12, -0.1], looks: &look {mesh: meshes/airport.3ds, part: floor}}
    - &wall {name: south_wall, box: [48.4, 0.2, 2.6], at: [24, -0.1, 1.3], looks: {<<: *look, part: long_wall}}
    - {<<: *wall, name: north_wall, at: [24, 24.1, 1.3]}
    - {name: east_wall, box: [0.2, 24, 2.6], at: [48.1, 12, 1.3], looks: {<<: *look, part: east_wall}}
    - {name: west_wall, repeat: 2, box: [0.2, 10.5, 2.6], at: [-0.1, 5.25 + 13.5 * $index, 1.3],
       looks: {<<: *look, part: west_wall}}
    - &leaf {name: left_leaf, box: [0.06, 1.5, 2.4], at: [0.05, 12.75, 1.2], colour: "#7fb4d1"}
    - {<<: *leaf, name: right_leaf, at: [0.05, 11.25, 1.2]}
    - {name: shop_wall, repeat: 4, box: [0.2, 5, 2.2], at: [6 + 8 * $index, 21.5, 1.1], colour: "#efe7d8"}
    - {name: book_shop, box: [4.5, 0.2, 2.2], at: [8.35, 19.1, 1.1], looks: {<<: *look, part: books}}
    - {name: coffee_shop, box: [4.5, 0.2, 2.2], at: [16.35, 19.1, 1.1], looks: {<<: *look, part: cafe}}
    - {name: flower_shop, box: [4.5, 0.2, 2.2], at: [24.35, 19.1, 1.1], looks: {<<: *look, part: flowers}}
    - {name: shelf, repeat: 3, box: [6, 0.5, 1.6], at: [10 + 8 * $index, 23.7, 0.8], looks: {<<: *look, part: shelf}}
    - {name: pillar, repeat: 4, cylinder: {radius: 0.35, height: 3}, at: [8 + 8 * $index, 12, 1.5],
       looks: {<<: *look, part: pillar}}
    - &bench {name: bench, repeat: 4, box: [3, 0.6, 0.5], at: [7 + 6 * $index, 2, 0.25], looks: {<<: *look, part: bench}}
    - {<<: *bench, name: gate_bench, repeat: 3, at: [46, 4 + 5 * $index, 0.25], yaw: 90deg}
    - {name: planter, repeat: 3, cylinder: {radius: 0.45, height: 0.6}, at: [10 + 6 * $index, 1.6, 0.3],
       looks: {<<: *look, part: planter}}
    - {name: check_in, repeat: 3, box: [0.8, 2, 1.1], at: [0.4, 16.5 + 2.6 * $index, 0.55],
       looks: {<<: *look, part: check_in}}
    - {name: south_screen, box: [0.15, 17, 1.3], at: [39, 8.5, 0.65], looks: {<<: *look, part: long_rail}}
    - {name: north_screen, box: [0.15, 5.2, 1.3], at: [39, 21.4, 0.65], looks: {<<: *look, part: short_rail}}
    - {name: scanner, box: [2, 0.8, 1.2], at: [38, 19.3, 0.6], looks: {<<: *look, part: scanner}}
    - {name: office_wall, box: [0.2, 4, 2.2], at: [33, 2, 1.1], colour: "#efe7d8"}

places:
  - {name: hall, at: [19.5, 12], size: [39, 24]}
  - {name: forecourt, at: [-4, 12], size: [6, 10]}
  - {name: doorway, at: [0, 12], size: [1, 3.4]}
  - {name: shop, repeat: 3, at: [10 + 8 * $index, 21.4], size: [7.8, 4.2], capacity: 6}
  - name: seats
    at: [16, 2.5]
    size: [22, 5]
    seats: [{repeat: 20, at: [5.8 + 6 * floor($index / 5) + 0.6 * ($index % 5), 2], yaw: 90deg}]
  - {name: office, at: [36, 2], size: [5.6, 4]}
  - name: gates
    at: [44, 12]
    size: [7, 22]
    seats: [{repeat: 15, at: [46, 2.8 + 5 * floor($index / 5) + 0.6 * ($index % 5)], yaw: 180deg}]

moods:
  - {name: hurried, pace: 1.4}
  - {name: upset, pace: 0.8}

profiles:
  - {name: traveller, speed: [1.0, 1.5], attention: 0.9}
  - {name: visitor, speed: [0.9, 1.4], attention: 0.9}

people:
  - name: traveller
    repeat: 30
    profile: traveller
    at: {choice: [hall, hall, forecourt, seats]}
    route:
      - one_of: [[], [shop, {wait: [5, 30]}], [seats, {wait: [10, 60]}], [hall, shop, {wait: [10, 40]}, hall]]
      - {use: security}
      - gates
  - name: visitor
    repeat: 30
    profile: visitor
    at: hall
    loop: true
    route: [{one_of: [[shop], [seats], [hall], [hall], [forecourt]]}, {wait: [2, 15]}]
  - {name: partner, repeat: 2, profile: visitor, follows: visitor_0}
  - name: passenger
    at: forecourt
    colour: "#d81b60"
    route:
      - {mood: hurried}
      - {use: security}
      - one_of:
          - [gates]
          - [{mood: upset}, office, {wait: 30}, {mood: hurried}, {use: security}, gates]
          - [{mood: upset}, forecourt]

smart_objects:
  - name: door
    at: [0.2, 12, 2.7]
    speed: 1.5
    states:
      - name: shut
        holds: doorway
        moves: {left_leaf: [0, 0], right_leaf: [0, 0]}
        next: {when: &someone {who: anyone, near: door, distance: 3}, to: opening}
      - {name: opening, holds: doorway, moves: {left_leaf: [0, 1.5], right_leaf: [0, -1.5]}, next: {after: 0.8, to: open}}
      - {name: open, next: {after: 2, unless: *someone, to: shut}}
  - name: security
    at: [39, 18.8, 1.6]
    queue: [[38, 18], [32, 18], [32, 16.8], [37.5, 16.8], [37.5, 15.6], [32, 15.6]]
    states:
      - {name: free, light: green, next: {user: true, to: checking}}
      - {name: checking, light: red, next: {after: 3, to: cleared}}
      - {name: cleared, light: green, done: true, next: {to: free}}

events:
  - {name: last call, when: {time: 90}, then: {set: traveller, mood: hurried}}

robots:
  - name: porter
    model: pioneer
    # All round, since people who are not looking walk into it from behind too.
    sensors: [{name: scan, remove: true}, {name: all_round, preset: rplidar-a1, at: [0.06, 0, 0.42], rate: 10}]
    at: [2.5, $start_y]
    controller: navigate
    params: {map: maps/airport.yaml, start: [2.5, $start_y, 0]}  # from `simrob map airport --resolution 0.1 --height 0.42`
task:
  reach: {goal: [36, {uniform: [7, 13]}], hand_goal: world}
duration: 180
