# Raspberry Pi Camera Module 2, the TurtleBot3's, with its whole sensor scaled down to 320 x 240.
version: 1
type: camera
width: 320
fov: 62.2deg
sigma: 2  # assumed, for a well-lit room
