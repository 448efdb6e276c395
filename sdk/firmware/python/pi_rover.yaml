# The robot that pi_rover.py serves. Change both to suit yours.
version: 1
drive: {type: differential, track: 0.14, wheel_radius: 0.033, max_speed: 0.5, max_accel: 1.5, noise: 0.03}
body: {box: [0.2, 0.11, 0.06], at: [-0.02, 0, 0.05], mass: 0.8, colour: green}
sensors:
  - {name: front, preset: hc-sr04, at: [0.08, 0, 0.065], rate: 10}
  - {name: wheels, type: encoder, ticks: 96, rate: 10}
