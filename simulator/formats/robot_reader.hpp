// The keys of a robot file.
#pragma once

#include "formats/library.hpp"
#include "model/fields.hpp"
#include "model/scenario.hpp"

namespace simrob {

/// Those of a robot's keys that a robot file gives it.
inline constexpr std::array model_keys{"drive",  "body",   "looks",   "mass",  "centre_of_mass", "inertia",
                                       "frames", "servos", "sensors", "links", "fixed"};

/// The tree of a bundled name, a path or a mapping, with `extends` applied.
Value resolve_model(const Value& model, Library& library);

/// From `drive`, `body`, `sensors` and the other keys that describe the machine.
RobotDescription read_robot(Fields& fields, Library& library);

}  // namespace simrob
