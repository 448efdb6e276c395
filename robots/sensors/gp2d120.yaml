# Sharp GP2D120 infrared ranger. Add `output: volts` for its voltage.
version: 1
type: infrared
range: [0.04, 0.3]
rate: 25          # assumed
volt_sigma: 0.01  # assumed: two steps of a 10-bit converter at 5 V
# Follows the data sheet's graph roughly: calibrate your own part.
curve: [[3cm, 3.05], [5cm, 2.35], [10cm, 1.26], [30cm, 0.43]]
