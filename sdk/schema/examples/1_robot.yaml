# `simrob schema` starts from the scenarios in this folder, and finds the other keys by itself.
# Add to them only if it misses a key (simulator/tools/schema/explorer.hpp says when).
# A random value shows it that a default or a limit depends on that value.
#
# This one has a robot that can do every task.
control_rate: {uniform: [5, 10]}
world:
  objects: [{name: crate, box: [0.2, 0.2, 0.2], at: [2, 0, 0.1], mass: 1}, {box: [0.2, 4, 1], at: [4, 0, 0.5]}]
  lines: [{points: [[0, 0], [1, 0]]}]
robots:
  - name: rover
    drive: {type: differential, track: {uniform: [0.3, 0.4]}, wheel_radius: 0.1}
    body: {box: [{uniform: [0.3, 0.4]}, {uniform: [0.2, 0.3]}, 0.1], at: [0, 0, 0.15]}
    links:
      - name: leg
        at: [0, 0, 0.3]
        body: {sphere: 0.02}
        foot: true
        joint: {type: hinge, axis: y}
    sensors: [{type: infrared, at: [0, 0, {uniform: [0.2, 0.3]}], range: [0.1, {uniform: [1, 2]}]}]
task: {route: {points: [[1, 0]]}}
