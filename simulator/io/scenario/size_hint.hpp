// Many mesh files state no unit, and were not drawn in metres.
#pragma once

#include <optional>
#include <string>

#include "core/model/mesh.hpp"

namespace simrob::host {

/// If the mesh is too large or too small to be a robot's world or a thing in it: a warning that names the likely scale.
std::optional<std::string> size_hint(const std::string& name, const Mesh& mesh);

}  // namespace simrob::host
