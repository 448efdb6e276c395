# The same, past boxes that throw shadows and over black marks. Here the line is not the darkest thing in sight.
version: 1
extends: plain.yaml
world:
  objects:
    - name: box
      repeat: 6
      let:
        a: {uniform: [20deg + $index * 55deg, 40deg + $index * 55deg]}
        r: $radius * (1 + $swell * cos($lobes * $a)) + 0.5
      box: [0.25, 0.5, 0.9]
      at: [$r * cos($a), $r * sin($a), 0.45]
      yaw: $a
      colour: {choice: [blue, teal, green]}
    - name: mark
      repeat: 6
      let:
        a: {uniform: [45deg + $index * 55deg, 60deg + $index * 55deg]}
        r: $radius * (1 + $swell * cos($lobes * $a)) - 0.33
      box: [0.5, 0.3, 0.001]
      at: [$r * cos($a), $r * sin($a), 0]
      yaw: $a
      colour: black
