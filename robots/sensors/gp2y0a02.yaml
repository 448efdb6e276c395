# Sharp GP2Y0A02 infrared ranger. Add `output: volts` for its voltage.
version: 1
type: infrared
range: [0.2, 1.5]
rate: 25          # assumed
volt_sigma: 0.01  # assumed: two steps of a 10-bit converter at 5 V
# Follows the data sheet's graph roughly: calibrate your own part.
curve: [[15cm, 2.75], [22cm, 2.42], [30cm, 2], [50cm, 1.25], [150cm, 0.45]]
