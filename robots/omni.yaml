# A round robot on three omni wheels, which can move in any direction. It has a 360-degree laser.
version: 1
drive:
  type: omni
  track: 0.3
  wheel_radius: 0.04
  wheel_width: 0.03
  max_speed: 1
  max_accel: 1.5
  noise: 0.03
body:
  - {name: chassis, cylinder: {radius: 0.13, height: 0.07}, at: [0, 0, 0.055], mass: 3}
  - {name: cover, cylinder: {radius: 0.175, height: 0.02}, at: [0, 0, 0.1], mass: 0.5, colour: blue,
     mesh: meshes/omni.3ds}
  - {name: front, box: [0.06, 0.05, 0.015], at: [0.13, 0, 0.1175], mass: 0.05}
  - {name: scanner, cylinder: {radius: 0.04, height: 0.07}, at: [0, 0, 0.145], mass: 0.2}
sensors:
  - {name: scan, type: laser, at: [0, 0, 0.165], beams: 180, fov: 360deg, range: [0.05, 8], sigma: 0.01}
  - {name: wheels, type: encoder, ticks: 2000}
