#include "tools/coverage/target.hpp"

#include <array>

#include "core/model/fields.hpp"

namespace simrob::host::coverage {

Shape Target::shape() const {
    if (form == Shape::Kind::cylinder) return Shape::cylinder(width / 2, height);
    return Shape::box({std::min(width, height) / 2, width, height});
}

Pose Target::pose_at(const Vec2& place, const Eigen::AlignedBox2d& footprint) const {
    const Vec2 nearest = place.cwiseMax(footprint.min()).cwiseMin(footprint.max());
    const Vec2 away = (place - nearest).normalized();
    const Vec2 centre = place + shape().half_size.x() * away;
    return {{centre.x(), centre.y(), height / 2}, Mat3{{away.x(), -away.y(), 0}, {away.y(), away.x(), 0}, {0, 0, 1}}};
}

Target standard_target(const Value& name) {
    const auto targets = std::to_array<Target>({
        {"kerb", Shape::Kind::box, 0.5, 0.15},
        {"pole", Shape::Kind::cylinder, 0.05, 2},
        {"wall", Shape::Kind::box, 1, 2},
        {"person", Shape::Kind::cylinder, 0.4, 1.7, 1},
    });
    return find_kind(targets, name, "target");
}

}  // namespace simrob::host::coverage
