version: 1
extends: tetra_l2j
robots:
  - {name: walker, model: tetra_l3j}
