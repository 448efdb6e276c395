# Polaroid or SensComp 6500 sonar, with its usual blanking time. Without blanking, the minimum range is 0.15 m.
version: 1
type: sonar
range: [0.41, 10.67]
cone: 25deg           # assumed
rate: 10              # assumed: an echo from the greatest range takes 62 ms
sigma: 3mm            # assumed
relative_sigma: 0.5%  # the stated 1%, as two standard deviations
