# Slamtec RPLIDAR A1 laser scanner.
version: 1
type: laser
range: [0.15, 12]
fov: 360deg
beams: 360
rate: 5.5
sigma: 1mm            # assumed
relative_sigma: 0.5%  # the stated 1%, as two standard deviations
dropout: [1%, 20%]    # assumed: faint returns are lost more often
