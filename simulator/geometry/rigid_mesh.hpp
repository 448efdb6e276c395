// The triangles of a mesh that moves. Its frame is that of the box around it; each query gives that frame's pose.
#pragma once

#include <vector>

#include "geometry/bounds_tree.hpp"
#include "geometry/surface_index.hpp"

namespace simrob {

struct Object;

class RigidMesh {
public:
    /// `instruction_set` is as for SurfaceIndex.
    RigidMesh(const Object& object, const std::string& instruction_set);

    /// In its own frame. Their owners mean nothing.
    const std::vector<Facet>& facets() const { return index_.surfaces().facets; }
    const BoundsTree& tree() const { return tree_; }

    /// +1 or -1 if a facet is part of a closed surface, and its normal points out or in. Otherwise 0.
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

}  // namespace simrob
