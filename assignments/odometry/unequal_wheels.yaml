# The same, but one wheel is also larger than described, and the other smaller.
version: 1
extends: wrong_track.yaml
let:
  wheel_sign: {choice: [-1, 1]}
  left_error: {uniform: [0.5%, 2%]}
  right_error: {uniform: [-2%, -0.5%]}
robots:
  - name: robot
    drive: {systematic_error: {wheel_radius: [$wheel_sign * $left_error, $wheel_sign * $right_error]}}
