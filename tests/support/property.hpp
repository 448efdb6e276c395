// Property tests through RapidCheck, with a fixed seed so that every run tries the same cases.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

#include "core/model/math.hpp"

namespace simrob::host::test {

/// `property` picks its inputs with `*generator` or the helpers below, and checks with RC_ASSERT.
inline void check_property(int cases, const std::function<void()>& property) {
    rc::detail::TestParams params;
    params.seed = 20240229;
    params.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

/// From `low` up to but not including `high`.
inline int any_int(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high));
}

inline double any_real(double low, double high) {
    constexpr int steps = 1'000'000;
    return low + (high - low) * any_int(0, steps) / steps;
}

inline Vec3 any_point(double reach) {
    return {any_real(-reach, reach), any_real(-reach, reach), any_real(-reach, reach)};
}

inline Pose any_pose(double reach) {
    const Vec3 angles = any_point(pi);
    return {any_point(reach), rotation_from(angles.x(), angles.y(), angles.z())};
}

}  // namespace simrob::host::test
