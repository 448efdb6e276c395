# Hokuyo UST-10LX laser scanner. From its data sheet: 0.25deg steps, 25 ms per scan, and a range of 10 m on white paper.
# The sheet gives only a bound for the noise, of 30 mm; sigma is a third of that.
version: 1
type: laser
range: [0.06, 10]
fov: 270deg
beams: 1081
rate: 40
sigma: 10mm
