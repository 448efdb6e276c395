# Raspberry Pi Camera Module 3 Wide, scaled down to 320 x 180. Its lens distortion is left out.
version: 1
type: camera
width: 320
height: 180
fov: 102deg
sigma: 2  # assumed, for a well-lit room
