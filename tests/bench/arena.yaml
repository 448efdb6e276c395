# `avoid` in a world that another tool wrote. Give its path: --set world.objects.arena.mesh=FILE
world:
  objects:
    - {name: arena}
robots:
  - {model: pioneer, controller: avoid, yaw: {uniform: [-180deg, 180deg]}}
task: {survive: {min_distance: 15}}
duration: 60
