# A four-wheel-drive Mini-Baja buggy. Its dimensions are our own choice, typical of such cars.
version: 1
drive:
  type: ackermann
  wheelbase: 1.6
  track: 1.2
  wheel_radius: 0.28
  wheel_width: 0.2
  wheel_mesh: meshes/minibaja_wheel.3ds
  driven: all
  max_speed: 5
  max_accel: 3
  max_torque: 150
  max_steer: 35deg
  max_steer_rate: 70deg/s
  noise: 0.02
  steer_noise: 0.7deg
body:
  - {name: chassis, box: [2.3, 1.4, 0.45], at: [0.8, 0, 0.475], mass: 160, mesh: meshes/minibaja.3ds}
  - {name: cage, box: [1.1, 0.8, 0.75], at: [0.6, 0, 1.075], mass: 40}
sensors:
  - {name: front, type: sonar, at: [1.95, 0, 0.42], range: [0.03, 6], cone: 30deg, sigma: 0.02}
  - {name: rear, type: sonar, at: [-0.35, 0, 0.42], yaw: 180deg, range: [0.03, 6], cone: 30deg, sigma: 0.02}
  # Two low sonars face the kerb squarely, and so give its distance and its direction.
  - {name: right_front, type: sonar, at: [1.1, -0.7, 0.14], yaw: -90deg, range: [0.03, 6], cone: 30deg, sigma: 0.02}
  - {name: right_rear, type: sonar, at: [-0.32, -0.7, 0.14], yaw: -90deg, range: [0.03, 6], cone: 30deg, sigma: 0.02}
  # Tilted up to pass over the kerb: what this one hears is a car, and what only the low ones hear is the kerb.
  - {name: right_high, type: sonar, at: [1.1, -0.7, 0.55], yaw: -90deg, pitch: -12deg, range: [0.03, 6], cone: 30deg,
     sigma: 0.02}
  - {name: wheels, type: encoder, ticks: 1000}
