// Vectors and rigid poses. Metres and radians; x forward, y left, z up.
#pragma once

#include <Eigen/Geometry>
#include <limits>
#include <numbers>

namespace simrob::host {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3d;
using Bounds = Eigen::AlignedBox3d;

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Positive if `second` points to the left of `first`.
inline double cross(const Vec2& first, const Vec2& second) {
    return first.x() * second.y() - first.y() * second.x();
}

/// The same direction, in [-pi, pi].
double wrap_angle(double angle);

/// Rz(yaw) Ry(pitch) Rx(roll).
Mat3 rotation_from(double yaw, double pitch = 0, double roll = 0);

/// Where a frame is, in its parent frame.
struct Pose {
    Vec3 position = Vec3::Zero();
    Mat3 rotation = Mat3::Identity();

    // Written out, since compilers do not inline Eigen's products.
    Vec3 turn_to_parent(const Vec3& vector) const {
        const double* m = rotation.data();
        const double* v = vector.data();
        return {m[0] * v[0] + m[3] * v[1] + m[6] * v[2], m[1] * v[0] + m[4] * v[1] + m[7] * v[2],
                m[2] * v[0] + m[5] * v[1] + m[8] * v[2]};
    }
    Vec3 turn_to_local(const Vec3& vector) const {
        const double* m = rotation.data();
        const double* v = vector.data();
        return {m[0] * v[0] + m[1] * v[1] + m[2] * v[2], m[3] * v[0] + m[4] * v[1] + m[5] * v[2],
                m[6] * v[0] + m[7] * v[1] + m[8] * v[2]};
    }
    Vec3 to_parent(const Vec3& point) const { return position + turn_to_parent(point); }
    Vec3 to_local(const Vec3& point) const { return turn_to_local(point - position); }
    Pose operator*(const Pose& child) const {
        Pose whole{to_parent(child.position)};
        for (int axis = 0; axis < 3; ++axis) {
            whole.rotation.col(axis) = turn_to_parent(child.rotation.col(axis));
        }
        return whole;
    }

    /// Where another frame of the same parent is in this one.
    Pose relative(const Pose& other) const {
        Pose inside{to_local(other.position)};
        for (int axis = 0; axis < 3; ++axis) {
            inside.rotation.col(axis) = turn_to_local(other.rotation.col(axis));
        }
        return inside;
    }

    double yaw() const;
    double pitch() const;
    double roll() const;
};

/// The smallest axis-aligned box, in the parent frame, around a box given in the frame `pose`.
Bounds transformed(const Bounds& local, const Pose& pose);

inline Bounds grown(const Bounds& box, double margin) {
    return {box.min().array() - margin, box.max().array() + margin};
}

/// A pose on flat ground. The yaw is not wrapped.
struct PlanarPose {
    double x = 0;
    double y = 0;
    double yaw = 0;

    /// The pose after driving `distance` along a circular arc that turns by `turn`, and `left` to the side.
    PlanarPose after_arc(double distance, double turn, double left = 0) const;
};

}  // namespace simrob::host
