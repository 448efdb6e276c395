# As `bay_parking`, but the bays slant forwards, and the buggy drives in nose first.
version: 1
extends: bay_parking
let:
  angle: {choice: [45deg, 60deg]}
