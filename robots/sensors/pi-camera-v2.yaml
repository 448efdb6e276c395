# Raspberry Pi Camera Module 2, as on the TurtleBot3. Its full image is scaled down to 320 x 240.
version: 1
type: camera
width: 320
fov: 62.2deg
sigma: 2  # assumed, for a well-lit room
