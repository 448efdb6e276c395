// Splits a polygon into triangles. assimp can fill the notch of a concave one, such as an L-shaped floor.
#pragma once

#include <span>

#include "core/model/mesh.hpp"

namespace simrob::host::meshes {

/// The work on a concave polygon grows with the square of its corners. Convex ones have no limit.
inline constexpr std::size_t most_concave_corners = 10'000;

/// Adds two triangles fewer than there are `corners`, which index the part's vertices. They keep the polygon's winding.
/// For holes, the corners go round the outline and round each hole in full, and back to the first after each hole.
void add_polygon(MeshPart& part, std::span<const std::uint32_t> corners);

}  // namespace simrob::host::meshes
