# The search `gait`, with ankles and a middle pair of legs.
version: 1
extends: tetra_l3j
scenario: hexa_l3j
vary:
  params.lags: {middle: [0, 1]}
