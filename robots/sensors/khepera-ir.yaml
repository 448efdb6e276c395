# A proximity sensor of the first Khepera. Multiply its reading by 1023 to get the real robot's value.
# All figures are fitted to a real one's readings of a wall, whose reflectance is taken as 0.9.
version: 1
type: reflective
cone: 70deg
near: 29mm
threshold: 0.35
sigma: 0.005
