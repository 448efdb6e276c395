# Four legs with a hip and a knee each, after LegGen. A positive angle swings the foot backwards.
version: 1
body: {name: trunk, box: [0.45, 0.25, 0.15], at: [0, 0, 0.35], mass: 11, colour: "#e08a1e",
       mesh: meshes/walkers.3ds, part: tetra}
links:
  - &thigh
    name: left_front_thigh
    at: [0.2, 0.155, 0.3]
    body: {box: [0.05, 0.05, 0.15], at: [0, 0, -0.075], mass: 0.6, colour: "#e08a1e", mesh: meshes/walkers.3ds, part: thigh}
    joint: &joint {type: hinge, axis: y, range: [-60deg, 60deg], max_torque: 15, max_speed: 8, stiffness: 200,
                   noise: 0.3deg, sigma: 0.1deg}
  - &shin
    name: left_front_shin
    parent: left_front_thigh
    at: [0, 0, -0.15]
    body: {box: [0.05, 0.05, 0.15], at: [0, 0, -0.075], mass: 0.4, mesh: meshes/walkers.3ds, part: shin}
    joint: {<<: *joint, range: [-10deg, 120deg]}
  - {<<: *thigh, name: right_front_thigh, at: [0.2, -0.155, 0.3]}
  - {<<: *shin, name: right_front_shin, parent: right_front_thigh}
  - {<<: *thigh, name: left_rear_thigh, at: [-0.2, 0.155, 0.3]}
  - {<<: *shin, name: left_rear_shin, parent: left_rear_thigh}
  - {<<: *thigh, name: right_rear_thigh, at: [-0.2, -0.155, 0.3]}
  - {<<: *shin, name: right_rear_shin, parent: right_rear_thigh}
sensors:
  - {name: imu, type: imu, at: [0, 0, 0.35], gyro_sigma: 0.01, accel_sigma: 0.05}
  - &foot {name: left_front_foot, type: bumper, link: left_front_shin, fov: 360deg}
  - {<<: *foot, name: right_front_foot, link: right_front_shin}
  - {<<: *foot, name: left_rear_foot, link: left_rear_shin}
  - {<<: *foot, name: right_rear_foot, link: right_rear_shin}
