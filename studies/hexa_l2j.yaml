# The same search with a middle pair of legs.
version: 1
extends: tetra_l2j
scenario: hexa_l2j
vary:
  params.lags: {middle: [0, 1]}
