# A research robot with two driven wheels, in the style of the Pioneer 3-DX.
version: 1
drive:
  type: differential
  track: 0.33
  wheel_radius: 0.0975
  wheel_width: 0.05
  wheel_mesh: meshes/pioneer_wheel.3ds
  max_speed: 1.2
  max_accel: 2
  noise: 0.02
body:
  - {name: chassis, box: [0.44, 0.3, 0.19], at: [-0.04, 0, 0.145], mass: 12, mesh: meshes/pioneer.3ds}
  - {name: scanner, box: [0.14, 0.14, 0.14], at: [0.06, 0, 0.31], mass: 3}
sensors:
  # A ring of 16, clockwise from the left side of the front.
  - &sonar {name: sonar_0, type: sonar, at: [0.069, 0.136, 0.21], yaw: 90deg, range: [0.05, 5], cone: 25deg, sigma: 0.01}
  - {<<: *sonar, name: sonar_1, at: [0.114, 0.119, 0.21], yaw: 50deg}
  - {<<: *sonar, name: sonar_2, at: [0.148, 0.078, 0.21], yaw: 30deg}
  - {<<: *sonar, name: sonar_3, at: [0.166, 0.027, 0.21], yaw: 10deg}
  - {<<: *sonar, name: sonar_4, at: [0.166, -0.027, 0.21], yaw: -10deg}
  - {<<: *sonar, name: sonar_5, at: [0.148, -0.078, 0.21], yaw: -30deg}
  - {<<: *sonar, name: sonar_6, at: [0.114, -0.119, 0.21], yaw: -50deg}
  - {<<: *sonar, name: sonar_7, at: [0.069, -0.136, 0.21], yaw: -90deg}
  - {<<: *sonar, name: sonar_8, at: [-0.157, -0.136, 0.21], yaw: -90deg}
  - {<<: *sonar, name: sonar_9, at: [-0.203, -0.119, 0.21], yaw: -130deg}
  - {<<: *sonar, name: sonar_10, at: [-0.237, -0.078, 0.21], yaw: -150deg}
  - {<<: *sonar, name: sonar_11, at: [-0.255, -0.027, 0.21], yaw: -170deg}
  - {<<: *sonar, name: sonar_12, at: [-0.255, 0.027, 0.21], yaw: 170deg}
  - {<<: *sonar, name: sonar_13, at: [-0.237, 0.078, 0.21], yaw: 150deg}
  - {<<: *sonar, name: sonar_14, at: [-0.203, 0.119, 0.21], yaw: 130deg}
  - {<<: *sonar, name: sonar_15, at: [-0.157, 0.136, 0.21], yaw: 90deg}
  - {name: scan, type: laser, at: [0.06, 0, 0.3], beams: 181, fov: 180deg, range: [0.05, 30], sigma: 0.01}
  - {name: wheels, type: encoder, ticks: 2000}
