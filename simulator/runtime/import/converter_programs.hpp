// Runs xacro and simrob-sdf.
#pragma once

#include <memory>

#include "io/urdf/converters.hpp"

namespace simrob::host {

/// `prefix` is the folder that holds lib/simrob.
std::shared_ptr<ModelConverters> make_model_converters(const std::filesystem::path& prefix);

}  // namespace simrob::host
