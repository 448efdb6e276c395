// From our axes, with z up, to those of glTF, with y up. Blender turns them back when it imports.
#pragma once

#include "core/model/math.hpp"

namespace simrob::host::gltf {

using Vec4 = Eigen::Vector4d;

inline Vec3 y_up(const Vec3& vector) {
    return {vector.x(), vector.z(), -vector.y()};
}

inline Vec3 y_up_scale(const Vec3& scale) {
    return {scale.x(), scale.z(), scale.y()};
}

/// A unit quaternion, as x, y, z and w.
inline Vec4 y_up_quaternion(const Mat3& rotation) {
    const Eigen::Quaterniond turn = Eigen::Quaterniond(rotation).normalized();
    return {turn.x(), turn.z(), -turn.y(), turn.w()};
}

/// The node of a camera or a light that points along the x axis of `pose`. In glTF they point along -z, our +y.
inline Pose pointing_along_x(const Pose& pose) {
    return pose * Pose{.rotation = rotation_from(-pi / 2)};
}

}  // namespace simrob::host::gltf
