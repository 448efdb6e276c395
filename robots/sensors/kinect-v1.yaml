# The depth camera of the first Microsoft Kinect, at 320 x 240.
version: 1
type: depth_camera
width: 320
fov: 57deg
range: [0.8, 4]
square_sigma: 0.001425  # measured by Khoshelham and Oude Elberink (2012)
dropout: 1%             # assumed
