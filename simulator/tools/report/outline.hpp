// Polygons and lines for drawing.
#pragma once

#include <vector>

#include "core/model/shape.hpp"

namespace simrob::host {

using Outline = std::vector<Vec2>;

Outline convex_hull_of(const Outline& points);

/// Its ends, and as few of its other points as keep it within `tolerance`.
Outline simplified(const Outline& line, double tolerance);

/// Its shadow on the plane of two unit vectors, measured along them.
Outline silhouette_of(const PlacedShape& solid, const Vec3& right, const Vec3& up);

}  // namespace simrob::host
