# The Pioneer on worn tyres, with a camera for landmarks in place of its laser.
version: 1
extends: pioneer
drive: {noise: 0.08}
sensors:
  - {name: scan, remove: true}
  - {name: marks, type: landmark, at: [0, 0, 0.45], rate: 2, range: [0, 5], fov: 180deg, sigma: 0.15,
     bearing_sigma: 3deg, dropout: 0.2}
