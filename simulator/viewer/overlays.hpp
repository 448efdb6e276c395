// What robots sense and report, as marks over the scene.
#pragma once

#include "model/robot.hpp"
#include "model/snapshot.hpp"
#include "viewer/sketch.hpp"

namespace simrob::viewer {

/// The beams of every range sensor. They start at the links' poses, and hit points stay where they were measured.
void sketch_beams(Sketch& sketch, const RobotModel& model, const RobotSnapshot& robot);

/// A report's points and paths. `reported_from` is where the robot was when it made the report.
void sketch_drawings(Sketch& sketch, const Report& report, const Pose& reported_from);

}  // namespace simrob::viewer
