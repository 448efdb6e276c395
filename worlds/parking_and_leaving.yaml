# Like `parking`, but the Mini-Baja then drives out of the gap and returns to its lane.
version: 1
extends: parking
robots:
  - {name: baja, params: {pull_out: true}}
task: {park: {pull_out: true}}
