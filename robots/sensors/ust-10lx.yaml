# Hokuyo UST-10LX laser scanner, as the BARN navigation benchmark models it. All figures are the benchmark's.
version: 1
type: laser
range: [0.1, 30]
fov: 270deg
beams: 720
rate: 50
sigma: 1mm
