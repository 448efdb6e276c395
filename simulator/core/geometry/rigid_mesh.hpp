// The triangles of a mesh that moves. Its frame is that of the box around it; each query gives that frame's pose.
#pragma once

#include <vector>

#include "core/geometry/bounds_tree.hpp"
#include "core/geometry/surface_index.hpp"

namespace simrob::host {

struct Geom;

class RigidMesh {
public:
    /// `glass_parts` is as Mesh::parts, or empty. `instruction_set` is as for SurfaceIndex.
    RigidMesh(const Geom& geom, const std::vector<bool>& glass_parts, const std::string& instruction_set);

    /// In its own frame. Their owners mean nothing.
    const std::vector<Facet>& facets() const { return index_.surfaces().facets; }
    const SurfaceIndex& index() const { return index_; }
    const BoundsTree& tree() const { return tree_; }

    /// As find_facings gives it.
    int facing(std::size_t facet) const { return facings_[facet]; }

    /// `shape` holds this mesh. The rest is as for SurfaceIndex, in the world's frame.
    Hit trace(const OwnedShape& shape, const Vec3& origin, const Vec3& direction, double range, Ray ray) const;

    /// Appends the facets that may reach into a ball, in the world's frame.
    void collect(const OwnedShape& shape, const Vec3& centre, double radius, std::vector<Facet>& found) const;

private:
    SurfaceIndex index_;
    BoundsTree tree_;  ///< of the facets
    std::vector<std::int8_t> facings_;
};

}  // namespace simrob::host
