// The solid parts of a rigid piece, in its own frame.
#pragma once

#include <memory>
#include <vector>

#include "core/geometry/shape_queries.hpp"

namespace simrob::host {

struct HullPart : PlacedShape {
    std::shared_ptr<const RigidMesh> mesh;  ///< with one, the shape is only the box around it

    /// For a piece at `frame`.
    OwnedShape placed(const Pose& frame, EntityId owner, std::uint32_t part = 0) const {
        return {{shape, frame * pose}, owner, part, mesh.get()};
    }
};

using Hull = std::vector<HullPart>;

}  // namespace simrob::host
