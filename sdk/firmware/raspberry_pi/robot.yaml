# The robot that hardware.c describes. Give it your own robot's size and sensors.
version: 1
drive:
  type: differential
  track: 0.14
  wheel_radius: 0.033
  max_speed: 0.5
body:
  - {name: deck, box: [0.2, 0.11, 0.03], at: [-0.02, 0, 0.035], mass: 0.6, colour: green}
sensors:
  - {name: front, preset: hc-sr04, at: [0.08, 0, 0.065], rate: 10}
