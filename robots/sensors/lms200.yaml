# SICK LMS200 laser scanner, in millimetre mode. For half-degree steps, set `beams: 361` and `rate: 32`.
version: 1
type: laser
range: [0.01, 8.19]  # the least is assumed
fov: 180deg
beams: 181
rate: 75
resolution: 1mm
sigma: 5mm           # assumed
