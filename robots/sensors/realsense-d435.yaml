# The depth camera of the Intel RealSense D435, at 424 x 240.
version: 1
type: depth_camera
width: 424
aspect: 1.7666
fov: 87deg
range: [0.11, 10]
square_sigma: 0.0036  # its makers' formula, for an error of 0.08 pixels at 848 x 480 and a baseline of 5 cm
dropout: 1%           # assumed
