// The keys of a robot file.
#pragma once

#include "core/model/fields.hpp"
#include "core/model/scenario.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// Those of a robot's keys that a robot file gives it.
inline constexpr std::array model_keys{"drive",  "body",   "looks",   "mass",  "centre_of_mass", "inertia",
                                       "frames", "servos", "sensors", "links", "fixed"};

/// The tree of a bundled name, a path or a mapping, with `extends` applied.
Value resolve_model(const Value& model, AssetCache& assets);

/// From `drive`, `body`, `sensors` and the other keys that describe the machine.
RobotDescription read_robot(Fields& fields, AssetCache& assets);

}  // namespace simrob::host
