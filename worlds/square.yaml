# A town square for several users: three avatars, two robots and a crowd. Start it with `simrob run square --share`.
version: 1
world:
  ground: {colour: "#7f9f66"}
  objects:
    # Robots and people meet the plain shapes. `looks` only says how each one is drawn.
    - name: paving
      box: [28, 20, 0.1]
      at: [0, 0, -0.045]
      looks:
        - &look {mesh: meshes/outdoors.3ds, part: square}
        - {<<: *look, part: terrace, at: [0, 15, 0.05]}
        - {<<: *look, part: cottages, at: [19, 0, 0.05], yaw: -90deg}
        - {<<: *look, part: cottages, at: [0, -15, 0.05], yaw: 180deg}
    - {name: long_hedge, repeat: 2, box: [28.6, 0.6, 0.9], at: [0, -10 + 20 * $index, 0.45],
       looks: {<<: *look, part: hedge, size: [28.6, 0.6, 0.9]}}
    - {name: short_hedge, repeat: 2, box: [0.6, 20, 0.9], at: [-14 + 28 * $index, 0, 0.45],
       looks: {<<: *look, part: hedge, size: [19.4, 0.6, 0.9], yaw: 90deg}}
    - {name: basin, cylinder: {radius: 2, height: 0.55}, at: [0, 0, 0.275], colour: "#a7a49c"}
    - {name: water, cylinder: {radius: 1.8, height: 0.04}, at: [0, 0, 0.56], colour: "#4aa3d8"}
    - {name: column, cylinder: {radius: 0.2, height: 1.2}, at: [0, 0, 1.1], colour: "#a7a49c"}
    - {name: bowl, cylinder: {radius: 0.7, height: 0.14}, at: [0, 0, 1.7], colour: "#a7a49c"}
    - {name: jet, sphere: 0.3, at: [0, 0, 1.9], colour: "#9fd6f2"}
    - {name: planter, repeat: 4, cylinder: {radius: 0.6, height: 0.5}, colour: "#a5674a",
       at: [8.5 * cos(45deg + $index * 90deg), 7 * sin(45deg + $index * 90deg), 0.25]}
    - {name: tree, repeat: 4, cylinder: {radius: 0.14, height: 2.4}, looks: {<<: *look, part: cherry, at: [0, 0, -1.6]},
       at: [8.5 * cos(45deg + $index * 90deg), 7 * sin(45deg + $index * 90deg), 1.6], yaw: $index * 90deg}
    - {name: bench, repeat: 3, box: [2, 0.5, 0.5], at: [-4 + 4 * $index, -9.3, 0.25], looks: {<<: *look, part: bench}}
    - {name: kiosk_body, box: [1.6, 3, 1.1], at: [12.8, 0, 0.55], looks: {<<: *look, part: kiosk}}
    - {name: kiosk_back, box: [0.2, 3, 2.4], at: [13.6, 0, 1.2], colour: "#f3e3c3"}
    - {name: stage_wall, box: [7, 0.3, 2.6], at: [0, 9.5, 1.3], colour: "#39506b"}
    - {name: post, repeat: 2, cylinder: {radius: 0.12, height: 2.7}, at: [-9.7, -3.8 + 7.6 * $index, 1.35], colour: white}
    - {name: shelter_wall, box: [0.2, 8, 2.7], at: [-13.6, 0, 1.35], colour: "#e0b98a"}
    - {name: shelter_roof, box: [4.3, 8.2, 0.12], at: [-11.6, 0, 2.76], colour: "#b5553c"}
    - {name: ball, sphere: 0.25, at: [4, -3, 0.25], mass: 0.5, colour: orange}
clock: 14:00

places:
  - {name: square, at: [0, 0], size: [27.4, 19.4]}
  - {name: shelter, at: [-11.6, 0], size: [3.8, 7.6]}
  - {name: audience, at: [0, 5], size: [8, 4]}
  - {name: stage, at: [0, 8.4], size: [6, 1.6], users: musician}
  - {name: benches, at: [0, -8], size: [11, 2.4],
     seats: [{repeat: 9, at: [-4.6 + 4 * floor($index / 3) + 0.6 * ($index % 3), -9.3], yaw: 90deg}]}

moods:
  - {name: hurried, pace: 1.5}

profiles:
  - {name: stroller, speed: [0.8, 1.3]}
  - {name: musician, colour: purple}

people:
  - {name: ada, guided: true, at: [-2, -5], yaw: 120deg, colour: "#e53935", speed: 1.6}
  - {name: ben, guided: true, at: [0, -5], yaw: 120deg, colour: "#1e88e5", speed: 1.6}
  - {name: chen, guided: true, at: [2, -5], yaw: 120deg, colour: "#fdd835", speed: 1.6}
  - {name: busker, profile: musician, at: [0, 8.4], yaw: -90deg}
  - name: stroller
    repeat: 24
    profile: stroller
    colour: {choice: ["#7d8f69", "#8d7b9a", "#b08968", "#6c8a94", "#d8d2c4", "#55606e"]}  # paler than the avatars
    at: square
    loop: true
    route:
      - {mood: calm}
      - one_of: [[square], [square], [square], [benches, {wait: 10}], [{use: kiosk}, square]]
      - {wait: [2, 12]}

smart_objects:
  - name: kiosk
    at: [11.4, 1.4, 2.2]
    queue: [[11.4, 0], [10.4, 0], [10.4, -6]]
    states:
      - {name: free, light: green, next: {user: true, to: serving}}
      - {name: serving, light: yellow, next: {after: 4, to: served}}
      - {name: served, done: true, next: {to: free}}
      - {name: closed, light: red}  # until the director sets it free

events:
  - {name: rain, then: {send: stroller, route: [{mood: hurried}, shelter, {wait: 20}, {mood: calm}]}}
  - {name: concert, then: {send: stroller, route: [audience, {wait: 30}]}}
  - {name: free ice cream, then: {send: stroller, route: [{use: kiosk}, square]}}

robots:
  - {name: rover, model: pioneer, at: [-6, -2], yaw: 60deg, controller: avoid}
  - {name: porter, model: pioneer, at: [6, 2], yaw: -120deg, controller: avoid}
duration: 1h
