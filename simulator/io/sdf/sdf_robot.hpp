// An SDF model as the links of a robot.
#pragma once

#include "io/urdf/links.hpp"

namespace simrob::host {

/// The file's model. Of a world, the one named `model`, or else its first robot.
UrdfRobot read_sdf_robot(const std::shared_ptr<XmlFile>& xml, const Value* model, ModelImport& import);

}  // namespace simrob::host
