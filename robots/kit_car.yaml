# The cheapest two-motor kit car: no encoders, and one HC-SR04 sonar on a servo.
version: 1
drive:
  type: differential
  track: 0.13
  wheel_radius: 0.033
  wheel_width: 0.026
  wheel_mesh: meshes/pioneer_wheel.3ds
  max_speed: 0.5
  max_accel: 1.5
  noise: 0.08
body:
  - {name: deck, box: [0.21, 0.1, 0.025], at: [-0.035, 0, 0.0325], mass: 0.3, colour: yellow, mesh: meshes/kit_car.3ds}
  - {name: battery, box: [0.06, 0.06, 0.02], at: [-0.1, 0, 0.055], mass: 0.12}
  - {name: board, box: [0.069, 0.053, 0.012], at: [-0.025, 0, 0.051], mass: 0.04}
  - {name: servo, box: [0.023, 0.012, 0.022], at: [0.05, 0, 0.056], mass: 0.02}
servos:
  - {name: pan, at: [0.055, 0, 0.08], range: [-90deg, 90deg], speed: 360deg/s}
sensors:
  - {name: eye, preset: hc-sr04, link: pan, at: [0.015, 0, 0], rate: 15}
