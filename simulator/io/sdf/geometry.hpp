// An SDF <geometry> and its <material>.
#pragma once

#include "io/sdf/document.hpp"
#include "io/urdf/links.hpp"

namespace simrob::host::sdf {

/// The shapes of a <collision> or <visual>, in its link's frame. One that is built here has no `mesh_file`.
/// A plane is a thin box under it. `scale` stretches them all.
std::vector<UrdfSolid> read_solids(const Part& part, const Vec3& scale, ModelImport& import);

/// The colour that a <visual> states, by numbers or by the name of one of Gazebo's materials.
std::optional<Colour> colour_of(const XmlNode& visual);

/// The geom with the colour, texture and transparency that its <visual> states.
Geom dressed(Geom geom, const XmlNode& visual, ModelImport& import);

}  // namespace simrob::host::sdf
