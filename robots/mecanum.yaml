# A cart on four mecanum wheels, which can move sideways. It has a 360-degree laser.
version: 1
drive:
  type: mecanum
  track: 0.3
  wheelbase: 0.25
  wheel_radius: 0.05
  wheel_width: 0.045
  max_speed: 1
  max_accel: 1.5
  noise: 0.03
body:
  - {name: chassis, box: [0.36, 0.24, 0.09], at: [0, 0, 0.07], mass: 5, colour: orange,
     mesh: meshes/mecanum.3ds}
  - {name: front, box: [0.05, 0.16, 0.02], at: [0.14, 0, 0.125], mass: 0.1}
  - {name: scanner, cylinder: {radius: 0.04, height: 0.08}, at: [0, 0, 0.155], mass: 0.2}
sensors:
  - {name: scan, type: laser, at: [0, 0, 0.18], beams: 180, fov: 360deg, range: [0.05, 8], sigma: 0.01}
  - {name: wheels, type: encoder, ticks: 2000}
