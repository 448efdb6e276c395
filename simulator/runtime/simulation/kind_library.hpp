// A user's shared library of sensor, drive and task kinds.
#pragma once

#include "core/model/kinds.hpp"

namespace simrob::host {

/// `image` is the content of the file that `path` names. It stays loaded for good, since any saved state may hold its
/// objects. Throws InputError.
Kinds load_kind_library(const std::string& image, const Value& path);

}  // namespace simrob::host
