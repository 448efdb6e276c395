# A black loop on a white floor, with bends both ways. Its shape and the direction of travel are random.
version: 1
let:
  radius: {uniform: [0.5, 0.6]}
  lobes: {choice: [2, 3, 4]}
  swell: {uniform: [0.45 / $lobes, 0.65 / $lobes]}  # as a share of the radius
  way: {choice: [-90deg, 90deg]}
  askew: {uniform: [-15deg, 15deg]}
world:
  ground: {colour: white}
  lines:
    - name: piece
      repeat: 72
      let:
        a: $index * 5deg
        b: $a + 5deg
        radius_a: $radius * (1 + $swell * cos($lobes * $a))
        radius_b: $radius * (1 + $swell * cos($lobes * $b))
      width: 2cm
      points: [[$radius_a * cos($a), $radius_a * sin($a)], [$radius_b * cos($b), $radius_b * sin($b)]]
robots:
  - {name: robot, model: puck, at: [$radius * (1 + $swell), 0], yaw: $way + $askew}
task: {follow: {along: line, within: 2.5cm, length: 3, settle: 1}}
duration: 90
