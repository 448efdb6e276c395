# Written by simrob map, at a height of 0.42 m.
image: "airport.pgm"
resolution: 0.1
origin: [-1.2, -1.2, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
