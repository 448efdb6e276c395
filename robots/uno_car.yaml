# An Arduino model car at 1:10, with five HC-SR04 sonars placed as on the Mini-Baja, and wheel encoders.
version: 1
drive:
  type: ackermann
  wheelbase: 0.26
  track: 0.165
  wheel_radius: 0.033
  wheel_width: 0.026
  wheel_mesh: meshes/jackal_wheel.3ds
  max_speed: 1
  max_accel: 1.5
  max_steer: 30deg
  max_steer_rate: 150deg/s
  noise: 0.02
  steer_noise: 0.7deg
body:
  - {name: chassis, box: [0.43, 0.13, 0.04], at: [0.135, 0, 0.04], mass: 1.2}
  - {name: shell, box: [0.42, 0.19, 0.025], at: [0.135, 0, 0.0825], mass: 0.2, colour: red,
     mesh: meshes/uno_car.3ds}
  - {name: cabin, box: [0.19, 0.15, 0.04], at: [0.11, 0, 0.115], mass: 0.1}
sensors:
  # They take turns, so that none hears another.
  - &sonar {name: front, preset: hc-sr04, at: [0.35, 0, 0.07], rate: 4, sequenced: true}
  - {<<: *sonar, name: rear, at: [-0.08, 0, 0.07], yaw: 180deg}
  # Two low sonars hear the kerb. The high one is tilted up to pass over it, and so hears only cars.
  - {<<: *sonar, name: right_front, at: [0.19, -0.095, 0.03], yaw: -90deg}
  - {<<: *sonar, name: right_rear, at: [-0.06, -0.095, 0.03], yaw: -90deg}
  - {<<: *sonar, name: right_high, at: [0.19, -0.095, 0.12], yaw: -90deg, pitch: -12deg}
  - {name: wheels, type: encoder, ticks: 400, rate: 20}
