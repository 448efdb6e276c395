# Four legs with a hip, a knee and an ankle each.
version: 1
extends: tetra_l2j
links:
  - &paw
    name: left_front_paw
    parent: left_front_shin
    at: [0, 0, -0.15]
    body: {box: [0.08, 0.09, 0.05], at: [0.015, 0, -0.025], mass: 0.25, colour: "#e08a1e", mesh: meshes/walkers.3ds, part: paw}
    joint: {type: hinge, axis: y, range: [-70deg, 40deg], max_torque: 15, max_speed: 8, stiffness: 200,
            noise: 0.3deg, sigma: 0.1deg}
  - {<<: *paw, name: right_front_paw, parent: right_front_shin}
  - {<<: *paw, name: left_rear_paw, parent: left_rear_shin}
  - {<<: *paw, name: right_rear_paw, parent: right_rear_shin}
sensors:
  - {name: left_front_foot, link: left_front_paw}
  - {name: right_front_foot, link: right_front_paw}
  - {name: left_rear_foot, link: left_rear_paw}
  - {name: right_rear_foot, link: right_rear_paw}
