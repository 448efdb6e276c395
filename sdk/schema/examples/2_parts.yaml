# The parts of a robot whose keys need a file, a table or another part.
robots:
  - name: rover
    drive: {type: differential, track: 0.4, wheel_radius: 0.1}
    body:
      - box: [0.3, 0.2, 0.1]
        at: [0, 0, 0.15]
        <<: &mesh {mesh: mesh.obj, part: side}
        collision: *mesh
        picture: [{file: image.pgm}]
      - {box: [0.1, 0.1, 0.1], at: [0, 0, 0.25], picture: {file: image.pgm}}
    looks: [*mesh]
    links:
      - {name: arm, at: [0, 0, 0.4], body: &ball {sphere: 0.02}, joint: {type: hinge, axis: y, max_torque: 1}}
      - name: finger
        at: [0, 0, 0.5]
        body: *ball
        joint: {type: hinge, axis: y, max_torque: 1, mimic: {joint: arm}, range: [0, {uniform: [1, 2]}], start: 0}
      - name: piston
        at: [0, 0, 0.6]
        body: *ball
        joint: {type: slider, axis: z, max_force: 1, mimic: {joint: arm}, range: [0, {uniform: [1, 2]}], start: 0}
      - {name: hip, at: [0, 0, 0.7], body: *ball, joint: {type: ball, max_torque: 1}}
      - {name: neck, at: [0, 0, 0.8], body: *ball, joint: {type: universal, axis: x, second_axis: y, max_torque: 1}}
    sensors:
      - {type: sonar, model: acoustic, range: [0.1, {uniform: [1, 2]}]}
      - &camera {type: camera, width: {choice: [4, 5, 6, 7]}, principal_point: [1, 1], focal_length: [4, 4]}
      - {<<: *camera, type: depth_camera}
      - {type: laser, beams: 2, rows: 2}
      - {type: infrared, curve: &curve [[0.05, 3], [0.1, 2], [0.8, 0.4]]}
      - {name: volts, type: infrared, curve: *curve, output: volts, bias: {volts: 0}, resolution: {volts: 0}}
  - name: second
    at: [2, 0]
    drive: {type: differential, track: 0.4, wheel_radius: 0.1}
    sensors: [{type: radio}]
    task: {reach: {goal: [5, 0], goal_yaw: 0}}
task: {deliver: {object: crate, to: [3, 3]}}
world: {objects: [{name: crate, box: [0.2, 0.2, 0.2], at: [0, 2, 0.1], mass: 1}]}
