# As `parking`, but the buggy then pulls out again and rejoins its lane.
version: 1
extends: parking
robots:
  - {name: baja, params: {pull_out: true}}
task: {park: {pull_out: true}}
