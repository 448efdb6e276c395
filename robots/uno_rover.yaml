# An Arduino rover, 20 cm long, with three HC-SR04 sonars, two Sharp infrared rangers and wheel encoders.
version: 1
drive:
  type: differential
  track: 0.14
  wheel_radius: 0.033
  wheel_width: 0.026
  wheel_mesh: meshes/pioneer_wheel.3ds
  max_speed: 0.5
  max_accel: 1.5
  noise: 0.03
body:
  - {name: deck, box: [0.2, 0.11, 0.03], at: [-0.02, 0, 0.035], mass: 0.45, colour: blue,
     mesh: meshes/uno_rover.3ds}
  - {name: battery, box: [0.06, 0.06, 0.02], at: [-0.085, 0, 0.06], mass: 0.15}
  - {name: board, box: [0.069, 0.053, 0.012], at: [-0.012, 0, 0.056], mass: 0.04}
  - {name: bracket, box: [0.03, 0.1, 0.025], at: [0.06, 0, 0.0625], mass: 0.04}
sensors:
  # The sonars take turns, so that none hears another.
  - &sonar {name: left, preset: hc-sr04, at: [0.07, 0.05, 0.065], yaw: 45deg, rate: 6, sequenced: true}
  - {<<: *sonar, name: front, at: [0.08, 0, 0.065], yaw: 0}
  - {<<: *sonar, name: right, at: [0.07, -0.05, 0.065], yaw: -45deg}
  # These cover the gaps between the sonars' cones. They sit well back, since they misread what is within 10 cm.
  - &ir {name: ir_left, preset: gp2y0a21, at: [0.02, 0.04, 0.085], yaw: 18deg, rate: 10}
  - {<<: *ir, name: ir_right, at: [0.02, -0.04, 0.085], yaw: -18deg}
  - {name: wheels, type: encoder, ticks: 390, rate: 20}
