// A mesh as a few boxes, for those who need only a rough idea of its shape.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/triangle.hpp"

namespace simrob::host {

/// They hold every facet, and all that the facets enclose. They leave free any opening that is wider than two cells of
/// a grid. A cell is `finest` long, or up to 1/32 of the mesh.
std::vector<Bounds> cover_with_boxes(std::span<const Facet> facets, double finest);

}  // namespace simrob::host
