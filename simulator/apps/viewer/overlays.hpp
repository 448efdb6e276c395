// What robots sense, and where they have been, as marks over the scene.
#pragma once

#include "apps/viewer/run_history.hpp"
#include "apps/viewer/sketch.hpp"
#include "core/model/robot.hpp"
#include "core/model/snapshot.hpp"

namespace simrob::host::viewer {

/// The beams of every range sensor. They start at the links' poses, and hit points stay where they were measured.
void sketch_beams(Sketch& sketch, const RobotModel& model, const RobotSnapshot& robot);

inline constexpr Colour true_trail_colour{1, 1, 1};
inline constexpr Colour odometry_trail_colour{1, 0.55F, 0.1F};

/// Up to `time`, when the robot is as `robot` has it. A real one has only the odometry's.
void sketch_trails(Sketch& sketch, const std::vector<TrailPoint>& trail, const RobotSnapshot& robot, double time);

/// Where it has touched things up to `time`. A touch that goes on is the largest.
void sketch_contacts(Sketch& sketch, const std::vector<Bookmark>& bookmarks, const RobotSnapshot& robot, double time);

/// A dark patch under a robot, for a picture without shadows.
void sketch_shade(Sketch& sketch, const Bounds& extent, const Pose& pose);

}  // namespace simrob::host::viewer
