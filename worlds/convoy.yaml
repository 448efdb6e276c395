# One Pioneer wanders, and two more follow its track. It sends its position by a radio that loses and delays messages.
version: 1
world:
  ground: {colour: "#b5ab94"}
  objects:
    - {name: north, box: [14, 0.2, 0.6], at: [0, 7, 0.3], colour: white}
    - {name: south, box: [14, 0.2, 0.6], at: [0, -7, 0.3], colour: white}
    - {name: east, box: [0.2, 14, 0.6], at: [7, 0, 0.3], colour: white}
    - {name: west, box: [0.2, 14, 0.6], at: [-7, 0, 0.3], colour: white}
    - name: barrel
      repeat: 4
      cylinder: {radius: 0.3, height: 0.9}
      at: [{uniform: [1.5, 4]}, 2.5 * $index - 3.75, 0.45]
      colour: blue
robots:
  - &member
    name: leader
    model: pioneer
    at: [-1, 0]
    sensors:
      - {name: radio, type: radio, range: 8, loss: 20%, delay: 200ms}  # its id is the robot's place in this list
      - {name: gps, type: gps, sigma: 2cm}
      - {name: compass, type: compass, sigma: 1deg}
    controller: leader
    task: {survive: {min_distance: 20}}
  - {<<: *member, name: second, at: [-2.2, 0], controller: follower, params: {follow: 0}}
  - {<<: *member, name: third, at: [-3.4, 0], controller: follower, params: {follow: 1}}
duration: 120
