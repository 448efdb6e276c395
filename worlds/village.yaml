# A day in a village of 600 people, who go to school, to work, to the shops and to the park.
# The mesh marks the places, and this file describes them.
# worlds/ontology/village.ttl says the same in OWL, so change both, and keep people and lists of places sorted by name.
version: 1
world:
  ground: {colour: "#74a04e"}
  objects:
    - {name: buildings, mesh: meshes/village.3ds}
clock: 07:55  # on the way to school and work; `--set clock=00:00` starts the day at midnight
duration: 24h
physics: {step: 0.1}

places:
  - {name: fields, at: [0, 0], size: [196, 136], users: []}
  - {name: village, users: people}
  - {kind: block, cost: 3}
  - {kind: road, users: []}
  - {kind: crossing, users: people}
  - {kind: alley, cost: 1, criteria: {dark: 1}}
  - {kind: house, capacity: 5}
  - {name: school, capacity: 170, hours: [07:20, 12:30]}
  - {name: plant, capacity: 200, hours: [07:00, 17:30]}
  - {kind: church, capacity: 40, hours: [[08:00, 11:00], [17:00, 20:00]]}
  - {name: gym, capacity: 25, hours: [09:00, 21:00]}
  - {kind: shop, capacity: 15, hours: [09:00, 19:00]}
  - {name: park, cost: 1.5}
  - {kind: gym, is_a: leisure}
  - {kind: park, is_a: leisure}

profiles:
  - name: child
    home: house
    speed: [1.1, 1.4]
    radius: 0.15
    height: 1.3
    attention: 0.6
    avoids: {dark: 10}
    home_by: 20:00
    day:
      - {hours: [08:00, 12:00], go: school, late_after: 30min, else: park}
      - {hours: [14:00, 18:30], visit: [leisure, shop], chance: 0.3, stay: [30min, 90min]}
  - {name: dependant, escort: unemployed, speed: [0.8, 1.0], radius: 0.15, height: 1.05}
  - name: employed
    home: house
    speed: [1.2, 1.55]
    needs: [{name: shopping, every: [24h, 48h], met_at: shop, stay: [10min, 20min], hours: [09:00, 18:30]}]
    day:
      - {hours: [08:00, 17:00], go: plant, late_after: 1h, else: park}
      - {hours: [17:00, 22:00], visit: [church, gym, shop], chance: 0.25, stay: [20min, 60min], else: park}
  - name: unemployed
    home: house
    speed: [1.05, 1.4]
    avoids: {dark: 3, crowded: 5}
    needs: [{name: shopping, every: [24h, 48h], met_at: shop, stay: [10min, 20min], hours: [09:00, 18:30]}]
    day:
      - {hours: [09:00, 10:00], go: church, chance: 0.25}
      - {hours: [10:00, 21:00], visit: [leisure, shop], chance: 0.3, stay: [20min, 80min], else: park}

people:
  - {name: child, repeat: 160, profile: child}
  - {name: neighbour, repeat: 180, profile: unemployed}
  - {name: toddler, repeat: 60, profile: dependant}
  - {name: worker, repeat: 200, profile: employed}

smart_objects:
  - name: school_light
    at: [-12, 3.4, 2.4]
    states:
      - {name: stop, light: red, holds: crossing10, next: {after: 25, to: walk}}
      - {name: walk, light: green, next: {after: 20, to: stop}}

events:
  - {name: close the gym, then: {close: gym}}
  - {name: open the gym, then: {open: gym}}
  - {name: fair in the park, then: {send: unemployed, route: [park, {wait: [20min, 40min]}]}}
