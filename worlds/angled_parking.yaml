# Like `bay_parking`, but the bays are at an angle, and the Mini-Baja drives in forwards.
version: 1
extends: bay_parking
let:
  angle: {choice: [45deg, 60deg]}
