# How many sonars does the Mini-Baja need to park, and where?
version: 1
scenario: parking
robot: minibaja
# At the usual noise most layouts park every time, and the search could not tell the better from the worse.
stress: {noise: 5, duration: 45}

place:
  sensor: {type: sonar, range: [0.03, 6], cone: 30deg, sigma: 0.02}
  count: [3, 6]
  start: 5  # spaced evenly round the chassis, and level
  regions:
    - {side: front, z: [0.25, 0.7]}
    - {side: left, z: [0.25, 0.7]}
    - {side: rear, z: [0.25, 0.7]}
    - {side: right, z: [0.25, 0.7]}
  turn: [-45deg, 45deg]
  tilt: [-15deg, 15deg]

objectives:
  - maximise: success

coverage: {target: kerb}  # for the drawings
search: {population: 12, generations: 5, finalists: 4}
seeds: {search: 1..20, final: 1001..1070, fresh: 20001..20500}
