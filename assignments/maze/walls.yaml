# What both mazes share: 5 by 5 cells of 60 cm. Cell (0, 0) has its middle at the origin, and the robot starts there.
version: 1
world:
  ground: {colour: "#59626e"}
  objects:
    - name: outer
      repeat: 4
      box: [0.02, 3.02, 0.25]
      at: [1.2 + 1.5 * cos($index * 90deg), 1.2 + 1.5 * sin($index * 90deg), 0.125]
      yaw: $index * 90deg
      colour: white
robots:
  - name: robot
    model: camera_rover
    drive: {noise: 0.01}
    sensors:
      - {name: eye, remove: true}
      - {name: heading, type: compass, sigma: 0.5deg}
duration: 240
