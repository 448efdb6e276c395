// Poses in a recording: x, y and z, and then the rotation matrix column by column, so that no bit is lost.
#pragma once

#include <array>
#include <bit>

#include "core/model/math.hpp"

namespace simrob::host::stored {

static_assert(std::endian::native == std::endian::little, "a recording's blobs are little-endian");

using PoseNumbers = std::array<double, 12>;

inline PoseNumbers numbers_of(const Pose& pose) {
    PoseNumbers numbers{};
    Vec3::Map(numbers.data()) = pose.position;
    Mat3::Map(numbers.data() + 3) = pose.rotation;
    return numbers;
}

inline Pose pose_from(const PoseNumbers& numbers) {
    return {Vec3(numbers.data()), Mat3(numbers.data() + 3)};
}

}  // namespace simrob::host::stored
