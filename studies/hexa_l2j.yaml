# The search `gait`, with a middle pair of legs.
version: 1
extends: gait
scenario: hexa_l2j
vary:
  params.lags: {middle: [0, 1]}
