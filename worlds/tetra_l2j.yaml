# It walks straight ahead on a level floor.
version: 1
robots:
  - {name: walker, model: tetra_l2j, controller: gait, params: {durations: [0.1,0.1,0.1,0.1], angles: {thigh: [-0.4,0,0.2,-0.4], shin: [0.3,0.3,0.3,1]}, lags: {right: 0.5, rear: 0.5}}}
task: {walk: {min_distance: 30, slip_cost: 3}}
physics: {step: 5ms}
control_rate: 50
duration: 60
