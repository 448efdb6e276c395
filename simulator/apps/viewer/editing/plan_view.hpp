// The view for drawing: straight down with y up, as on a map. It follows nothing, so it stays still.
#pragma once

#include "apps/viewer/editing/tool.hpp"
#include "tools/cameras/camera_rig.hpp"

namespace simrob::host::viewer {

/// It takes in the whole world with room to draw in, or of a large world the part around the robot.
void show_plan_view(CameraRig& camera, const ToolContext& site);
bool is_plan_view(const CameraRig& camera);

}  // namespace simrob::host::viewer
