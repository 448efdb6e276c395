# A small differential robot with a colour camera that is tilted down a little, and a 360-degree laser.
version: 1
drive:
  type: differential
  track: 0.2
  wheel_radius: 0.04
  wheel_width: 0.025
  wheel_mesh: meshes/jackal_wheel.3ds
  max_speed: 0.6
  max_accel: 1.5
  noise: 0.02
body:
  - {name: chassis, box: [0.22, 0.165, 0.06], at: [-0.02, 0, 0.045], mass: 1.4, colour: teal,
     mesh: meshes/camera_rover.3ds}
  - {name: deck, box: [0.15, 0.14, 0.07], at: [-0.02, 0, 0.11], mass: 0.3}
  - {name: camera, box: [0.025, 0.04, 0.03], at: [0.0675, 0, 0.13], mass: 0.02}
  - {name: scanner, cylinder: {radius: 0.035, height: 0.04}, at: [0, 0, 0.165], mass: 0.12}
sensors:
  - {name: eye, type: camera, at: [0.08, 0, 0.13], pitch: 15deg, width: 160, fov: 70deg, sigma: 2}
  - {name: scan, type: laser, at: [0, 0, 0.17], beams: 180, fov: 360deg, range: [0.05, 8], sigma: 0.01}
  - {name: wheels, type: encoder, ticks: 2000}
