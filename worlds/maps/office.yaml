# Written by simrob map, at a height of 0.3 m.
image: "office.pgm"
resolution: 0.05
origin: [-0.5, -0.5, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
