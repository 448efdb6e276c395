# A red loop on a white floor. Its shape and the direction of travel are random.
version: 1
let:
  radius: {uniform: [1.4, 1.6]}
  lobes: {choice: [2, 3]}
  swell: {uniform: [0.4 / $lobes, 0.55 / $lobes]}  # as a share of the radius
  way: {choice: [-90deg, 90deg]}
world:
  ground: {colour: white}
  lines:
    - name: piece
      repeat: 90
      let:
        a: $index * 4deg
        b: $a + 4deg
        radius_a: $radius * (1 + $swell * cos($lobes * $a))
        radius_b: $radius * (1 + $swell * cos($lobes * $b))
      width: 4cm
      colour: red
      points: [[$radius_a * cos($a), $radius_a * sin($a)], [$radius_b * cos($b), $radius_b * sin($b)]]
robots:
  - name: robot
    model: camera_rover
    at: [$radius * (1 + $swell), 0]
    yaw: $way
    sensors:
      - {name: scan, remove: true}
      - {name: eye, pitch: 30deg, width: 96, height: 72}
task: {follow: {along: line, within: 12cm, length: 7, settle: 1}}
duration: 40
