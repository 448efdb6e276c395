// The keys that world objects and robot bodies have in common.
#pragma once

#include <optional>

#include "core/model/colour.hpp"
#include "core/model/fields.hpp"
#include "core/model/world.hpp"
#include "io/scenario/asset_cache.hpp"

namespace simrob::host {

/// From `box`, `cylinder` or `sphere`.
std::optional<Shape> read_shape(Fields& fields);

/// From `mesh`, `up`, and `scale` or `size`. The pose and colour are left at their defaults.
std::optional<Geom> read_mesh_geom(Fields& fields, AssetCache& assets);

/// An item of `looks`: a shape or a mesh with a pose and a colour. It finishes `fields`, so read other keys first.
Geom read_visual(Fields& fields, AssetCache& assets);

/// Refuses a mesh whose vertices lie too far from its origin to be exact. Give it as it is in its file, not centred.
void check_mesh_reach(const Mesh& mesh, const Vec3& scale, const Location& location);

/// From `landmark`.
std::optional<int> read_landmark(Fields& fields);

}  // namespace simrob::host
