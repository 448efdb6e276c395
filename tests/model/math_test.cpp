#include "core/model/shape.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

TEST(Pose, PositiveYawTurnsLeftAndPositivePitchPointsDown) {
    EXPECT_TRUE(rotation_from(pi / 2).col(0).isApprox(Vec3(0, 1, 0)));
    EXPECT_TRUE(rotation_from(0, pi / 2).col(0).isApprox(Vec3(0, 0, -1)));
    EXPECT_TRUE(rotation_from(pi / 2, pi / 6).col(0).isApprox(Vec3(0, std::sqrt(0.75), -0.5)));
}

TEST(Pose, AnglesComeBackOut) {
    check_property(200, [] {
        const Vec3 angles(any_real(-3, 3), any_real(-1.5, 1.5), any_real(-3, 3));
        const Pose pose{Vec3::Zero(), rotation_from(angles[0], angles[1], angles[2])};
        RC_ASSERT((Vec3(pose.yaw(), pose.pitch(), pose.roll()) - angles).norm() < 1e-9);
    });
}

TEST(PlanarPose, AQuarterCircleEndsOneRadiusAheadAndAside) {
    const PlanarPose end = PlanarPose{1, 1, 0}.after_arc(pi, pi / 2);
    EXPECT_NEAR(end.x, 3, 1e-12);
    EXPECT_NEAR(end.y, 3, 1e-12);
}

TEST(Shape, InertiaMatchesTheTextbook) {
    EXPECT_TRUE(Shape::box({1, 2, 3}).unit_inertia().isApprox(Vec3(13, 10, 5) / 12));
    EXPECT_TRUE(Shape::cylinder(2, 6).unit_inertia().isApprox(Vec3(4, 4, 2)));
    EXPECT_TRUE(Shape::sphere(5).unit_inertia().isApprox(Vec3(10, 10, 10)));
}

}  // namespace
}  // namespace simrob::host::test
