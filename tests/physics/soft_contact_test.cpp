#include "core/physics/soft_contact.hpp"

#include "support/property.hpp"

namespace simrob::host::test {
namespace {

/// The velocities follow from the forces by Newton's and Euler's laws, and the forces must follow from the velocities.
TEST(SoftContacts, GiveForcesThatAgreeWithTheMotionThatTheyCause) {
    int solved = 0;
    int at_limits = 0;
    check_property(300, [&] {
        constexpr double step = 0.01;
        const Mat3 axes = any_pose(0).rotation;
        const double mass = any_real(1, 200);
        const Mat3 inertia =
            axes * (0.1 * mass * (any_point(0.5).array() + 1)).matrix().asDiagonal() * axes.transpose();
        const LoneBody body{mass,        any_point(5), inertia, {any_point(0.05), any_point(0.05)}, {0, 0, -10 * mass},
                            any_point(1)};
        std::vector<SoftContact> contacts(any_int(1, 6));
        for (SoftContact& one : contacts) {
            const Vec3 normal = (Vec3::UnitZ() + any_point(0.2)).normalized();
            const auto any_axis = [&](double most) {
                return SoftContact::Axis{any_real(-0.02, 0.1), any_real(0.001, 0.05) / mass, most};
            };
            one = {0,
                   {body.centre + any_point(0.5), normal},
                   normal.unitOrthogonal(),
                   any_axis(infinity),
                   any_axis(mass * any_int(0, 4)),
                   any_axis(mass * any_int(0, 4))};
        }
        if (!find_forces(body, step, contacts)) return;
        ++solved;

        Motion after{body.motion.linear + step * body.force / mass,
                     body.motion.angular + step * inertia.inverse() * body.torque};
        for (const SoftContact& one : contacts) {
            after.linear += step * one.force / mass;
            after.angular += step * inertia.inverse() * (one.contact.point - body.centre).cross(one.force);
        }
        for (const SoftContact& one : contacts) {
            const Vec3 velocity = after.linear + after.angular.cross(one.contact.point - body.centre);
            const auto check = [&](const Vec3& direction, const SoftContact::Axis& axis, double least) {
                const double unlimited = (axis.speed - velocity.dot(direction)) / axis.compliance;
                at_limits += axis.most > 0 && unlimited > axis.most ? 1 : 0;
                RC_ASSERT(std::abs(one.force.dot(direction) - std::clamp(unlimited, least, axis.most)) < 1e-6 * mass);
            };
            check(one.contact.normal, one.normal, 0);
            check(one.forward, one.along, -one.along.most);
            check(one.contact.normal.cross(one.forward), one.across, -one.across.most);
        }
    });
    EXPECT_GT(solved, 240);
    EXPECT_GT(at_limits, 100);
}

}  // namespace
}  // namespace simrob::host::test
