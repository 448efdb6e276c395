// Which side of each triangle of a mesh is its outside, however the triangles were wound.
#pragma once

#include <vector>

#include "core/geometry/triangle.hpp"

namespace simrob::host {

/// +1 or -1 for a facet that is part of a closed surface, as its normal points out or in. Otherwise 0.
std::vector<std::int8_t> find_facings(const std::vector<Facet>& facets);

}  // namespace simrob::host
