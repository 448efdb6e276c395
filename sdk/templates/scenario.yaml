# A robot must roam an office for a minute and touch nothing. Each --seed starts it facing another way.
version: 1
world:
  ground: false  # the office has its own floor
  objects:
    - {name: office, mesh: office.3ds}
robots:
  - name: robot
    model: pioneer  # try jackal or puck; `simrob inspect pioneer` lists its sensors
    at: [2, 7]
    yaw: {uniform: [-180deg, 180deg]}
    controller: @CONTROLLER@
task: {survive: {min_distance: 3}}
duration: 60
