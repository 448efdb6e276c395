# Where should the Mini-Baja's sonars go, and how many does it need to park? The search starts from its own five.
version: 1
scenario: parking
robot: minibaja
# At the usual noise nearly every layout parks every time, and the search could not tell the better from the worse.
stress: {noise: 10, duration: 60}

place:
  count: [3, 6]
  regions:  # clear of the wheels. Nothing in this street stands on the left
    - {side: front, z: [0.25, 0.7], for: front, turn: [-15deg, 15deg]}  # it must still hear what blocks the lane
    - {side: rear, z: [0.25, 0.7], y: [-0.65, 0.3], for: rear}
    - {at: [[0.35, 1.25], -0.7, [0.14, 0.7]], yaw: -90deg}  # brackets on the right, which may hang below the chassis
    - {at: [1.92, -0.7, [0.14, 0.7]], yaw: -90deg}
    # Without one that passes over the kerb, a long row of cars would be taken for the kerb.
    - {at: [[0.35, 1.25], -0.7, [0.5, 0.7]], yaw: -90deg, for: right_high, turn: [-10deg, 10deg], tilt: [-15deg, -10deg]}
    - {at: [1.92, -0.7, [0.5, 0.7]], yaw: -90deg, for: right_high, turn: [-10deg, 10deg], tilt: [-15deg, -10deg]}
    - {at: [-0.32, -0.7, [0.14, 0.7]], yaw: -90deg}
  turn: [-45deg, 45deg]
  tilt: [-15deg, 5deg]
  spacing: 5cm

objectives:
  - maximise: success

coverage: {target: kerb}  # for the drawings
search:
  population: 32
  generations: 6
  race_seeds: 128
  finalists: 1
  set: {physics.step: 50ms}  # quicker episodes
seeds: {search: 1..2000, final: 5001..5080, fresh: 20001..20600}
analysis: 60
