// Where a picture is taken from.
#pragma once

#include <cmath>
#include <optional>

#include "core/model/math.hpp"

namespace simrob::host::viewer {

/// An upright camera that looks at `target`.
struct View {
    static constexpr double field_of_view = 42 * degree;  ///< from the bottom of the picture to its top

    Vec3 target = Vec3::Zero();
    double heading = 0;    ///< the yaw of the line of sight
    double elevation = 0;  ///< of the eye, seen from the target
    double distance = 1;

    /// The camera's frame: x along the line of sight, y to the picture's left, z to its top.
    Mat3 rotation() const { return rotation_from(heading, elevation); }
    Vec3 eye() const { return target - distance * rotation().col(0); }

    /// The height of what the picture takes in at some distance from the eye.
    static double height_at(double range) { return 2 * range * std::tan(field_of_view / 2); }

    /// Where a point is seen: in picture heights from the middle, to the right and down. Nothing if it is behind.
    std::optional<Vec2> project(const Vec3& point) const {
        const Vec3 seen = Pose{eye(), rotation()}.to_local(point);
        if (seen.x() <= 0) return std::nullopt;
        return Vec2(-seen.tail<2>() / height_at(seen.x()));
    }
    /// The unit direction in which that is.
    Vec3 ray(const Vec2& at) const { return (rotation() * Vec3(1 / height_at(1), -at.x(), -at.y())).normalized(); }
};

}  // namespace simrob::host::viewer
