# A round table-top robot like the e-puck, with infrared range sensors and three floor sensors.
version: 1
drive:
  type: differential
  track: 0.053
  wheel_radius: 0.0205
  wheel_width: 0.004
  wheel_mesh: meshes/puck_wheel.3ds
  max_speed: 0.13
  max_accel: 1
  noise: 0.02
body:
  - {name: shell, cylinder: {radius: 0.037, height: 0.047}, at: [0, 0, 0.0265], mass: 0.15, mesh: meshes/puck.3ds}
sensors:
  # A ring of 8, clockwise from the front. The e-puck's makers give them a reach of 6 cm.
  - &ir {name: ir_0, type: infrared, at: [0.0354, -0.0108, 0.033], yaw: -17deg, range: [0, 0.06], sigma: 1mm,
         relative_sigma: 2%}
  - {<<: *ir, name: ir_1, at: [0.0243, -0.0279, 0.033], yaw: -49deg}
  - {<<: *ir, name: ir_2, at: [0, -0.037, 0.033], yaw: -90deg}
  - {<<: *ir, name: ir_3, at: [-0.032, -0.0185, 0.033], yaw: -150deg}
  - {<<: *ir, name: ir_4, at: [-0.032, 0.0185, 0.033], yaw: 150deg}
  - {<<: *ir, name: ir_5, at: [0, 0.037, 0.033], yaw: 90deg}
  - {<<: *ir, name: ir_6, at: [0.0243, 0.0279, 0.033], yaw: 49deg}
  - {<<: *ir, name: ir_7, at: [0.0354, 0.0108, 0.033], yaw: 17deg}
  - &floor {name: floor_left, type: reflective, at: [0.03, 0.01, 0.005], pitch: 90deg, cone: 80deg, near: 5mm,
            sigma: 0.01}
  - {<<: *floor, name: floor_middle, at: [0.03, 0, 0.005]}
  - {<<: *floor, name: floor_right, at: [0.03, -0.01, 0.005]}
  - {name: wheels, type: encoder, ticks: 1000}
