# The same, but the robot starts in another part of the flat, facing any way.
version: 1
extends: known_start.yaml
robots:
  - name: robot
    at: [{choice: [{uniform: [1.3, 2.3]}, {uniform: [6.3, 7.3]}]}, {uniform: [2.5, 5.3]}]
    yaw: {uniform: [-180deg, 180deg]}
