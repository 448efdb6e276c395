// The static geometry that one body may be touching. It is looked up again only once the body has gone some way.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry/static_geometry.hpp"

namespace simrob::host {

class NearbyGeometry {
public:
    /// `extent` is in the frame `pose`. If it changes, call `forget` first. All within `reach` of it is found.
    void follow(const StaticGeometry& geometry, const Pose& pose, const Bounds& extent, double reach);
    /// Whether it has all that is within `reach` now.
    bool covers(const Pose& pose, const Bounds& extent, double reach) const;
    /// As Vehicle::prefetch.
    void prefetch() const;
    void forget() { looked_up_at_.reset(); }

    /// The greatest height of it all.
    double top() const { return top_; }
    /// Whether it has the ground, and no other facet within `reach` of a point.
    bool has_bare_ground_at(const Vec3& point, double reach) const {
        return has_ground_ && (objects_.isEmpty() || objects_.squaredExteriorDistance(point) > reach * reach);
    }
    bool has_ground() const { return has_ground_; }
    bool has_meshes() const { return has_meshes_; }
    const std::vector<OwnedShape>& solids() const { return solids_; }
    const std::vector<OwnedShape>& curved() const { return nearby_.curved; }
    /// Those within `reach` of a box and perhaps more, in their order. The result may lie in `room`.
    std::span<const Facet> facets_near(const Bounds& box, double reach, std::vector<Facet>& room) const;

private:
    void keep_within(const Bounds& box, const Pose& pose, EntityId ground);

    Nearby nearby_;
    std::vector<OwnedShape> solids_;
    double margin_ = 0;  ///< around the extent, when it was looked up
    double top_ = 0;
    bool has_ground_ = false;
    bool has_meshes_ = false;
    Bounds objects_;  ///< around the other facets
    std::optional<Pose> looked_up_at_;
    std::vector<Bounds> boxes_;  ///< around each facet
    /// Around a few consecutive facets each. A fine mesh has hundreds under one robot, and lists neighbours together.
    std::vector<Bounds> batches_;
};

}  // namespace simrob::host
