# The Pioneer wanders through an office floor for two minutes, and must touch nothing.
version: 1
world:
  ground: false
  objects:
    - {name: office, mesh: meshes/office.3ds}
robots:
  - name: pioneer
    model: pioneer
    at: [2, 7]
    yaw: {uniform: [-180deg, 180deg]}
    controller: avoid
task: {survive: {min_distance: 20}}
duration: 120
