// Boxes, cylinders and spheres as triangles.
#pragma once

#include <span>

#include "core/model/world.hpp"

namespace simrob::host {

/// Its own mesh, or one for its shape that fills the cube from -1 to 1. A texture covers each side of that once.
const Mesh& mesh_of(const Geom& geom);
/// What brings that mesh to the geom's size.
Vec3 scale_of(const Geom& geom);

/// One mesh of them all, in the frame that their poses are given in, with their colours.
Mesh merged(std::span<const Geom> geoms);

Vertex vertex_at(const Vec3& position, const Vec3& normal, const Vec2& uv = Vec2::Zero());

}  // namespace simrob::host
