// The distance search of Gilbert, Johnson and Keerthi, for the rims of cylinders, where no formula gives the answer.
#pragma once

#include <optional>

#include "core/geometry/convex.hpp"

namespace simrob::host {

/// The unit vector along the shortest line from `other` to `own`, when each is made smaller by `inset`.
/// Nothing if they overlap even so.
std::optional<Vec3> shortest_way(const Convex& own, const Convex& other, double inset);

}  // namespace simrob::host
