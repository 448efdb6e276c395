# The same, while two people ride up and down. They must not end up on the map.
version: 1
extends: empty_rooms.yaml
world:
  objects:
    - name: visitor
      repeat: 2
      cylinder: {radius: 0.18, height: 1.6}
      looks: {mesh: figures.3ds, part: long_hair, scale: 0.94, yaw: -90deg, colour: red}
      path:
        points: [[5.35 - 3.05 * $index, 2.2 - 1.2 * $index, 0.8], [5.35 - 3.05 * $index, 5.2 - 1.2 * $index, 0.8]]
        speed: {uniform: [0.4, 0.7]}
