# The same with a heavy load: the robot speeds up and brakes slowly, and the tracker is late.
version: 1
extends: floor.yaml
robots:
  - name: robot
    drive: {max_accel: 0.5}
    body:
      - {name: load, box: [0.2, 0.26, 0.16], at: [-0.13, 0, 0.32], mass: 10, colour: yellow}
    sensors:
      - {name: position, latency: 0.2}
      - {name: heading, latency: 0.2}
