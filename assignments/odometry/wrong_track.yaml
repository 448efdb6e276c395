# A small square each way, and then a large one. The track is not as the robot's description says.
# The tracker works for 60 s, which is not enough to get far round the large square.
version: 1
let:
  track_sign: {choice: [-1, 1]}
  track_error: {uniform: [3%, 6%]}
world:
  lines:
    - {name: small, points: [[0, 0], [2, 0], [2, 2], [0, 2]], closed: true, width: 4cm, colour: white}
    - {name: large, points: [[0, 0], [-4, 0], [-4, 4], [0, 4]], closed: true, width: 4cm, colour: yellow}
robots:
  - name: robot
    model: pioneer
    drive: {max_speed: 0.35, noise: 0.001, systematic_error: {track: $track_sign * $track_error}}
    sensors:
      - {name: scan, remove: true}
      - {name: position, type: gps, sigma: 3mm, faults: [{type: dead, from: 60}]}
      - {name: heading, type: compass, sigma: 0.2deg, faults: [{type: dead, from: 60}]}
task:
  route:
    points: [[2, 0], [2, 2], [0, 2], [0, 0], [0, 2], [2, 2], [2, 0], [0, 0], [-4, 0], [-4, 4], [0, 4], [0, 0]]
    within: 0.3
    stop: true
    hand_goal: world
duration: 180
