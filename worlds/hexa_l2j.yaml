version: 1
extends: tetra_l2j
robots:
  - {name: walker, model: hexa_l2j}
physics: {step: 10ms}
