# Sharp GP2Y0A21 infrared ranger. Add `output: volts` for its voltage.
version: 1
type: infrared
range: [0.1, 0.8]
rate: 25          # assumed
volt_sigma: 0.01  # assumed: two steps of a 10-bit converter at 5 V
# 0.4 V at 80 cm is stated. The rest follows the data sheet's graph roughly: calibrate your own part.
curve: [[6cm, 3.15], [10cm, 2.3], [20cm, 1.3], [40cm, 0.74], [80cm, 0.4]]
