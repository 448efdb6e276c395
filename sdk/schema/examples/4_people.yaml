# People, and all that refers to other things by name.
world:
  objects:
    - {name: leaf, box: [0.1, 1, 2], at: [9, 9, 1]}
    - {name: light, traffic_light: true, at: [10, -8]}
    - {name: landing, box: [4, 4, 0.2], at: [-7, 0, 2.9]}
places:
  - {name: hall, at: [0, 0], size: [6, 6], criteria: {dark: 1}}
  - {name: yard, area: [[4, 0], [8, 0], [8, 4]]}
  - {name: stop, at: [20, -7], size: [4, 2]}
moods: [{name: hurried}]
profiles:
  - name: visitor
    home: hall
    avoids: {dark: 1}
    day: [{hours: [08:00, 09:00], go: yard}, {hours: [09:00, 10:00], visit: yard}]
    needs: [{name: rest, met_at: hall, every: 4h}]
people: [{name: ann, profile: visitor, likes: {visitor: 1}}]
smart_objects:
  - name: door
    at: [9, 9]
    states: [{name: shut, moves: {leaf: [0, 0]}, next: [{to: wide}]}, {name: wide, next: {to: shut}}]
events:
  - when: {who: people, near: [0, 0], distance: 1}
    then:
      - {send: ann, to: yard}
      - {pause: ann}
      - {set: door, state: wide}
      - {set: ann, mood: hurried}
      - {witness: ann, desirable: {visitor: 1}}
beacons: [{name: bell, at: [1, 1], role: [yard]}]
signposts: [{at: [2, 2], shows: yard}]
lifts: [{name: lift, at: [-10, 0], floors: [0, 3], size: [2, {uniform: [1.5, 3]}]}]
evacuation: {exits: yard, hazards: [{name: fire, at: [1, 2]}]}
traffic:
  lanes: [{name: road, points: [[0, -10], [100, -10]]}]
  signals: [{light: light, at: [10, -10]}]
  vehicles: [{name: car}, {name: bus, type: bus, stops: stop}]
camera: [{when: {time: 1}, watch: ann}]
