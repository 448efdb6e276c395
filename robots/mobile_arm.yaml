# A small differential robot with an arm and a gripper, which holds things by friction.
#
# The shoulder is 8 cm ahead of the origin and 16 cm high. The upper arm and the forearm are 16 cm long, and the middle
# of the fingers is 8 cm beyond the wrist. At 0 each link points straight ahead, and a positive angle lowers it.
# `gripper` is each finger's distance from the middle, so the gap is twice that.
version: 1
drive:
  type: differential
  track: 0.24
  wheel_radius: 0.045
  wheel_width: 0.03
  wheel_mesh: meshes/jackal_wheel.3ds
  max_speed: 0.6
  max_accel: 1
  noise: 0.02
body:
  - {name: chassis, box: [0.28, 0.2, 0.08], at: [-0.02, 0, 0.055], mass: 5, colour: blue,
     mesh: meshes/mobile_arm.3ds, part: base}
  - {name: pedestal, box: [0.06, 0.06, 0.08], at: [0.08, 0, 0.135], mass: 0.3}
  - {name: mast, box: [0.02, 0.02, 0.3], at: [-0.1, 0.085, 0.245], mass: 0.1}
  - {name: camera, box: [0.03, 0.04, 0.03], at: [-0.095, 0.085, 0.41], mass: 0.03}
links:
  - name: upper_arm
    at: [0.08, 0, 0.16]
    body: {box: [0.18, 0.03, 0.03], at: [0.08, 0, 0], mass: 0.15, colour: orange,
           mesh: meshes/mobile_arm.3ds, part: upper_arm}
    joint: {name: shoulder, type: hinge, axis: y, range: [-120deg, 45deg], start: -110deg, max_torque: 4,
            max_speed: 90deg/s}
  - name: forearm
    parent: upper_arm
    at: [0.16, 0, 0]
    body: {box: [0.18, 0.025, 0.025], at: [0.08, 0, 0], mass: 0.12, colour: orange,
           mesh: meshes/mobile_arm.3ds, part: forearm}
    joint: {name: elbow, type: hinge, axis: y, range: [0, 150deg], start: 130deg, max_torque: 3, max_speed: 90deg/s}
  - name: hand
    parent: forearm
    at: [0.16, 0, 0]
    body: {box: [0.04, 0.11, 0.025], at: [0.025, 0, 0], mass: 0.08, colour: silver,
           mesh: meshes/mobile_arm.3ds, part: hand}
    joint: {name: wrist, type: hinge, axis: y, range: [-110deg, 110deg], start: -20deg, max_torque: 1.5,
            max_speed: 120deg/s}
  - name: left_finger
    parent: hand
    at: [0.08, 0, 0]
    body: {box: [0.07, 0.008, 0.02], at: [0, 0.004, 0], mass: 0.03, colour: black,
           mesh: meshes/mobile_arm.3ds, part: left_finger}
    friction: 1
    joint: {name: gripper, type: slider, axis: y, range: [0, 0.045], start: 0.045, max_force: 15, max_speed: 0.06}
  - name: right_finger
    parent: hand
    at: [0.08, 0, 0]
    body: {box: [0.07, 0.008, 0.02], at: [0, -0.004, 0], mass: 0.03, colour: black,
           mesh: meshes/mobile_arm.3ds, part: right_finger}
    friction: 1
    joint: {type: slider, axis: -y, range: [0, 0.045], start: 0.045, max_force: 15, mimic: gripper}
sensors:
  - {name: eye, type: camera, at: [-0.08, 0.085, 0.41], pitch: 25deg, width: 160, fov: 75deg, sigma: 2}
  - {name: scan, type: laser, at: [0.12, 0, 0.08], beams: 91, fov: 180deg, range: [0.02, 6], sigma: 0.005}
  - {name: wheels, type: encoder, ticks: 2000}
