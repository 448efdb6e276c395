#include "core/physics/nearby_geometry.hpp"

#include "core/model/prefetch.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t batch_size = 8;

inline bool is_within(double reach, const Bounds& one, const Bounds& other) {
    const auto gap = [&](int axis) {
        return std::max({one.min()[axis] - other.max()[axis], other.min()[axis] - one.max()[axis], 0.0});
    };
    return gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2) <= reach * reach;
}

}  // namespace

bool NearbyGeometry::covers(const Pose& pose, const Bounds& extent, double reach) const {
    if (!looked_up_at_) return false;
    const Pose change{pose.position - looked_up_at_->position, pose.rotation - looked_up_at_->rotation};
    const double swing = std::sqrt(extent.sizes().squaredNorm() / 8 * change.rotation.squaredNorm());
    return change.to_parent(extent.center()).norm() + swing + reach < margin_;
}

void NearbyGeometry::follow(const StaticGeometry& geometry, const Pose& pose, const Bounds& extent, double reach) {
    if (covers(pose, extent, reach)) return;
    const double radius = extent.sizes().norm() / 2;
    margin_ = std::min(0.05, radius) + 0.1 * radius + 2 * reach;
    geometry.collect(pose.to_parent(extent.center()), radius + margin_, nearby_);
    geometry.collect_solids(grown(transformed(extent, pose), margin_), solids_);
    keep_within(grown(extent, margin_), pose, geometry.ground_id());
    has_meshes_ = std::ranges::any_of(nearby_.facets, [&](const Facet& one) { return geometry.is_mesh(one.owner); });
}

void NearbyGeometry::prefetch() const {
    if (top_ > 0) prefetch_start(nearby_.facets, solids_, boxes_);
}

void NearbyGeometry::keep_within(const Bounds& box, const Pose& pose, EntityId ground) {
    looked_up_at_ = pose;
    std::vector<Facet>& facets = nearby_.facets;
    std::erase_if(facets, [&](const Facet& facet) {
        const Triangle& triangle = facet.triangle;
        return !box.contains(pose.to_local(triangle.corners[0])) && !triangle.in_frame(pose).may_meet(box);
    });

    top_ = nearby_.curved.empty() ? -infinity : infinity;
    has_ground_ = !facets.empty() && facets.front().owner == ground;
    objects_.setEmpty();
    boxes_.clear();
    batches_.assign((facets.size() + batch_size - 1) / batch_size, Bounds());
    for (std::size_t i = 0; i < facets.size(); ++i) {
        const Bounds& bounds = boxes_.emplace_back(facets[i].triangle.bounds());
        top_ = std::max(top_, bounds.max().z());
        batches_[i / batch_size].extend(bounds);
        if (facets[i].owner != ground) objects_.extend(bounds);
    }
}

std::span<const Facet> NearbyGeometry::facets_near(const Bounds& box, double reach, std::vector<Facet>& room) const {
    const std::span<const Facet> facets = nearby_.facets;
    if (facets.size() <= 2) return facets;
    room.clear();
    for (std::size_t first = 0; first < facets.size(); first += batch_size) {
        if (!is_within(reach, box, batches_[first / batch_size])) continue;
        for (std::size_t i = first; i < std::min(first + batch_size, facets.size()); ++i) {
            if (is_within(reach, box, boxes_[i])) room.push_back(facets[i]);
        }
    }
    return room;
}

}  // namespace simrob::host
