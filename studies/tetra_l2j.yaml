# The search `gait`, made stricter. This robot falls easily, and at one step it breeds gaits that work at no other.
version: 1
extends: gait
stress: {physics.step: {choice: [2.5ms, 5ms, 10ms]}}
seeds: {search: 3..4, final: 1002..1004}  # these draw different steps
search: {generations: 45}
