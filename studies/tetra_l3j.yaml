# The same search with ankles.
version: 1
extends: tetra_l2j
scenario: tetra_l3j
vary:
  params.angles:
    paw: {list: 4, each: [-60deg, 30deg]}
