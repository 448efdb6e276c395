# Raspberry Pi Camera Module 3 Wide, scaled down to 320 x 180. Its lens distortion is left out.
version: 1
type: camera
width: 320
aspect: 1.7777  # 16 to 9
fov: 102deg
sigma: 2  # assumed, for a well-lit room
