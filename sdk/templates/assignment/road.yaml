# A straight road with one traffic light. Its place and its timing are random.
version: 1
let: {line: {uniform: [4, 7]}}
world:
  objects:
    - name: light
      traffic_light: {green: 6, amber: 2, red: 6, offset: {uniform: [0, 14]}}
      height: 1
      at: [$line, -0.6]
      yaw: 180deg
  lines:
    - {points: [[$line, -0.5], [$line, 0.5]], width: 0.1, colour: white}
robots:
  - name: robot
    model: pioneer
    drive: {noise: 0}
    sensors:
      - {name: signs, type: signs, at: [0, 0, 0.45], range: [0, 10], fov: 180deg, sigma: 0.03}
task: {script: {file: judge.py, params: {line: $line, finish: 10}}}
duration: 60
