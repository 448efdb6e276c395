# Devantech SRF08 ultrasonic ranger.
version: 1
type: sonar
range: [0.03, 6]  # the least is assumed
cone: 55deg       # assumed
rate: 15          # a ranging takes 65 ms
resolution: 1cm   # assumed: it is read in whole centimetres
sigma: 1cm        # assumed
