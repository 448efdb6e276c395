# Logitech C270 webcam, at 320 x 240.
version: 1
type: camera
width: 320
fov: 50.7deg  # users' calibrations give a focal length of 1350 pixels at 1280 x 960
sigma: 3      # assumed, for a well-lit room
