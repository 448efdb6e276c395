# Written by simrob map, at a height of 0.3 m.
image: "map.pgm"
resolution: 0.05
origin: [-0.7, -0.75, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
