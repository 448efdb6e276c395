# Tour a hall, and track the pose by landmarks and odometry.
version: 1
title: A Kalman filter
robot: robot.yaml
scenarios:
  - {name: hall, file: hall.yaml}
practice_seeds: 1..5
private_seed_count: 10
limits: {build_time: 120, step_time: 1, episode_time: 30, memory: 512MB}
rubric:
  - {name: knows where it is, points: 60, measure: success_rate}
  - {name: position, points: 25, measure: position_error, full: 0.12, zero: 0.2}
  - {name: heading, points: 15, measure: yaw_error, full: 5deg, zero: 8deg}
