# HC-SR04 ultrasonic ranger.
version: 1
type: sonar
range: [0.02, 4]
cone: 30deg          # assumed: the data sheet's "15 degrees" is taken as the half angle
rate: 20             # a cycle takes 50 ms or more
resolution: 3mm
sigma: 3mm           # assumed: the data sheet's best accuracy, as one standard deviation
relative_sigma: 0.5%  # assumed: 3 degrees Celsius change the speed of sound by this much
