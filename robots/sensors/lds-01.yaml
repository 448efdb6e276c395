# ROBOTIS LDS-01 laser scanner, as on the TurtleBot3.
version: 1
type: laser
range: [0.12, 3.5]
fov: 360deg
beams: 360
rate: 5
sigma: 5mm             # the stated 10 mm under 0.5 m, as two standard deviations
relative_sigma: 1.75%  # the stated 3.5% beyond, likewise; here it takes over at 0.29 m
dropout: [1%, 10%]     # assumed: faint returns are lost more often
