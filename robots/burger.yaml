# A robot with the sizes and the sensors of a TurtleBot3 Burger. Use it to drive a real one through ROS 2.
version: 1
drive:
  type: differential
  track: 0.16
  wheel_radius: 0.033
  wheel_width: 0.018
  wheel_mesh: meshes/jackal_wheel.3ds
  max_speed: 0.22
  max_accel: 1
  noise: 0.02
body:
  - {name: decks, box: [0.14, 0.14, 0.145], at: [-0.032, 0, 0.0825], mass: 0.88, colour: "#3a3d42",
     mesh: meshes/burger.3ds}
  - {name: scanner, cylinder: {radius: 0.035, height: 0.037}, at: [-0.032, 0, 0.1735], mass: 0.12}
sensors:
  - {name: scan, preset: lds-01, at: [-0.032, 0, 0.182]}
  - {name: imu, type: imu, at: [-0.032, 0, 0.078], gyro_sigma: 0.002, accel_sigma: 0.02}  # the noise is assumed
  - {name: wheels, type: encoder, ticks: 4096}
