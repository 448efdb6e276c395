# Children leave a school. The Mini-Baja must stop at the crossing, and for a child who runs into the road.
version: 1
let:
  gap: {uniform: [52, 58]}  # where the parked cars leave room to step out
world:
  ground: false
  objects:
    - {name: street, mesh: meshes/crossing.3ds}
    - {name: pole, cylinder: {radius: 0.06, height: 2.3}, at: [32.4, 3.9, 1.25], colour: black}
    - &car
      name: car_before
      repeat: 2
      mesh: {choice: [meshes/hatchback.3ds, meshes/saloon.3ds]}
      size: [4.2, 1.7, 1.5]
      at: [$gap - 2.8 - 4.7 * $index, -4.6]
      colour: {choice: [red, blue, white, silver, teal, yellow]}
    - {<<: *car, name: car_after, at: [$gap + 2.8 + 4.7 * $index, -4.6]}
  lines:
    - {repeat: 9, points: [[28.6, -5.1 + $index], [31.4, -5.1 + $index]], width: 0.45, colour: white}
    - {repeat: 6, points: [[-10 + 6 * $index, 0], [-7.5 + 6 * $index, 0]], width: 0.14, colour: white}
    - {repeat: 10, points: [[36 + 6 * $index, 0], [38.5 + 6 * $index, 0]], width: 0.14, colour: white}
clock: 15:00

places:
  - {name: street, at: [40, -1], size: [104, 22]}
  - {name: road, at: [40, -1.05], size: [102, 9.7], users: []}
  - {name: crossing, at: [30, -1.05], size: [4, 9.7], users: people}
  - {name: short_cut, at: [$gap, -1.05], size: [3, 9.7], users: child, cost: 30}
  - {name: school, at: [30, 13, 0.1], size: [19.6, 9.6]}
  - {name: bus_stop, at: [12, -9, 0.1], size: [10, 4],
     seats: [{repeat: 5, at: [10.8 + 0.6 * $index, -11.1], yaw: 90deg}]}
  - {name: playground, at: [50, -9, 0.1], size: [14, 4],
     seats: [{repeat: 6, at: [44 + 10 * floor($index / 3) + $index % 3, -11.1], yaw: 90deg}]}

moods:
  - {name: careless, pace: 1.3, attention: 0}

profiles:
  - {name: child, speed: [1.1, 1.5], radius: 0.15, height: 1.3, attention: 0}
  - {name: parent, speed: [1.1, 1.4]}

people:
  - {name: pupil, repeat: 30, profile: child, at: school}
  - {name: playmate, repeat: 4, profile: child, at: playground}
  - {name: parent, repeat: 3, profile: parent, at: bus_stop, route: [[27 + $index, -7], {wait: 25}, bus_stop]}

smart_objects:
  - name: signal
    at: [32.4, 3.9, 2.6]
    states:
      - name: stop
        light: red
        holds: crossing
        next: {after: 6, when: {who: people, state: waiting}, unless: {near: [29, -1.5], distance: 5}, to: walk}
      - {name: walk, light: green, next: {after: 14, to: stop}}

beacons:
  - name: between the cars
    at: [$gap, -4.6]
    within: 20
    who: child
    role:
      - [$gap, -6.2]
      - until: {near: [$gap, -1.5], distance: 14}
      - {mood: careless}
      - [$gap, -4]
      - [$gap, 5]
      - {mood: calm}

events:
  - {name: a ball rolls, when: {time: 1}, then: {call: between the cars}}
  - {name: bell, when: {who: child, enters: school}, then: {send: them, route: [{wait: [0, 8]}, [bus_stop, playground]]}}

camera:
  - {name: drives, when: {state: driving}}
  - {name: gives way, when: {state: giving way}, priority: 1}
  - {name: runs out, when: {who: child, state: careless}, priority: 2, watch: baja}

robots:
  - name: baja
    model: minibaja
    sensors:
      - {name: scan, preset: lms200, at: [1.95, 0, 0.55], rate: 10}
      - {name: compass, type: compass, sigma: 0.3deg}
    at: [{uniform: [-8, 0]}, -1.5]
    controller: give_way
task:
  reach: {goal: [80, -1.5], within: 1.5, clearance: 0.5}
duration: 120
