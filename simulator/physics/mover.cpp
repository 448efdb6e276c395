#include "physics/mover.hpp"

namespace simrob {

const Nearby& Mover::surroundings(const Scenery& scenery) {
    const double radius = extent.sizes().norm() / 2;
    const double margin = 0.05 + 0.1 * radius;
    const Vec3 centre = pose.to_parent(extent.center());
    if (looked_up_at_) {
        const double shift = (centre - looked_up_at_->to_parent(extent.center())).norm();
        const double swing = radius * (pose.rotation - looked_up_at_->rotation).norm();
        if (shift + swing < margin) return nearby_;
    }
    looked_up_at_ = pose;
    scenery.collect(centre, radius + margin, nearby_);
    const Bounds grown(extent.min().array() - margin, extent.max().array() + margin);
    std::erase_if(nearby_.facets, [&](const Facet& facet) { return !facet.triangle.in_frame(pose).may_meet(grown); });
    top_ = nearby_.curved.empty() ? -infinity : infinity;
    for (const Facet& facet : nearby_.facets) {
        top_ = std::max(top_, facet.triangle.bounds().max().z());
    }
    return nearby_;
}

}  // namespace simrob
