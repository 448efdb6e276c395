// What a beam stays within, seen from above. Most places lie outside it, and need no call of the sensor.
#pragma once

#include <algorithm>

#include "core/model/math.hpp"

namespace simrob::host::coverage {

class Wedge {
public:
    /// Around a cone about the x axis of `pose`. It is the whole plane if the cone holds the vertical.
    Wedge(const Pose& pose, double half_cone) : apex_(pose.position.head<2>()) {
        const Vec2 level_part = pose.rotation.col(0).head<2>();
        const double sine = std::sin(std::min(half_cone, pi / 2)) / level_part.norm();
        if (!(sine < 1)) return;
        heading_ = level_part.normalized();
        sin_ = sine;
        cos_ = std::sqrt(1 - sine * sine);
    }

    /// False only if the disc lies wholly outside. Of a point, which has no radius, the answer is exact.
    bool may_reach(const Vec2& centre, double radius) const {
        const Vec2 offset = centre - apex_;
        const double along = offset.dot(heading_);
        const double across = std::abs(offset.x() * heading_.y() - offset.y() * heading_.x());
        return along >= -radius && across * cos_ - along * sin_ <= radius;
    }

private:
    Vec2 apex_;
    Vec2 heading_ = Vec2::Zero();  ///< zero excludes nothing
    double sin_ = 0;               ///< of the half angle
    double cos_ = 0;
};

}  // namespace simrob::host::coverage
