# The search `gait`, with ankles.
version: 1
extends: gait
scenario: tetra_l3j
vary:
  params.angles:
    paw: {list: 4, each: [-60deg, 30deg]}
