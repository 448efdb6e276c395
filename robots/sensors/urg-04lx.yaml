# Hokuyo URG-04LX laser scanner.
version: 1
type: laser
range: [0.06, 4.095]
fov: 240deg
beams: 682
rate: 10
resolution: 1mm
sigma: 5mm            # assumed: 10 mm up to 1 m, as two standard deviations
relative_sigma: 0.5%  # assumed: 1% beyond
