#include "core/physics/soft_contact.hpp"

#include "support/property.hpp"

namespace simrob::host::test {
namespace {

constexpr double time_step = 0.01;

LoneBody any_body() {
    const Mat3 axes = any_pose(0).rotation;
    const double mass = any_real(1, 200);
    const Mat3 inertia = axes * (0.1 * mass * (any_point(0.5).array() + 1)).matrix().asDiagonal() * axes.transpose();
    return {mass, any_point(5), inertia, {any_point(0.05), any_point(0.05)}, {0, 0, -10 * mass}, any_point(1)};
}

SoftContact any_contact(const LoneBody& body) {
    const Vec3 normal = (Vec3::UnitZ() + any_point(0.2)).normalized();
    SoftContact one{{}, {body.centre + any_point(0.5), normal}, normal.unitOrthogonal()};
    one.is_hard = any_int(0, 1) == 1;
    if (one.is_hard) {
        one.normal = {any_real(-0.1, 0.02), 1e-3 * time_step / body.mass, infinity};
        one.along = one.across = {0, 1e-5 * time_step / body.mass, 0.3 * any_int(0, 3)};
        return one;
    }
    const auto any_axis = [&](double most) {
        return SoftContact::Axis{any_real(-0.02, 0.1), any_real(0.001, 0.05) / body.mass, most};
    };
    one.normal = any_axis(infinity);
    one.along = any_axis(body.mass * any_int(0, 4));
    one.across = any_axis(body.mass * any_int(0, 4));
    return one;
}

Motion motion_by_newton_and_euler(const LoneBody& body, std::span<const SoftContact> contacts) {
    Motion after{body.motion.linear + time_step * body.force / body.mass,
                 body.motion.angular + time_step * body.inertia.inverse() * body.torque};
    for (const SoftContact& one : contacts) {
        after.linear += time_step * one.force / body.mass;
        after.angular += time_step * body.inertia.inverse() * (one.contact.point - body.centre).cross(one.force);
    }
    return after;
}

/// The velocities must follow from the forces, and the forces from the velocities.
TEST(SoftContacts, GiveForcesThatAgreeWithTheMotionThatTheyCause) {
    int solved = 0;
    int at_limits = 0;
    check_property(300, [&] {
        const LoneBody body = any_body();
        std::vector<SoftContact> contacts(any_int(1, 6));
        std::ranges::generate(contacts, [&] { return any_contact(body); });
        std::vector<SoftContact> smooth = contacts;
        for (SoftContact& one : smooth) {
            if (one.is_hard) one.along.most = one.across.most = 0;
        }
        const std::optional<Motion> found = find_forces(body, time_step, contacts);
        if (!found || !find_forces(body, time_step, smooth)) return;
        ++solved;

        const Motion after = motion_by_newton_and_euler(body, contacts);
        RC_ASSERT((after.linear - found->linear).norm() + (after.angular - found->angular).norm() < 1e-9);
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            const SoftContact& one = contacts[i];
            const Vec3 velocity = found->linear + found->angular.cross(one.contact.point - body.centre);
            const auto check = [&](const Vec3& direction, const SoftContact::Axis& axis, double least, double most) {
                const double unlimited = (axis.speed - velocity.dot(direction)) / axis.compliance;
                at_limits += most > 0 && unlimited > most ? 1 : 0;
                RC_ASSERT(std::abs(one.force.dot(direction) - std::clamp(unlimited, least, most)) < 1e-6 * body.mass);
            };
            const double scale = one.is_hard ? smooth[i].force.dot(one.contact.normal) : 1;
            check(one.contact.normal, one.normal, 0, infinity);
            check(one.forward, one.along, -scale * one.along.most, scale * one.along.most);
            check(one.contact.normal.cross(one.forward), one.across, -scale * one.across.most, scale * one.across.most);
        }
    });
    EXPECT_GT(solved, 295);
    EXPECT_GT(at_limits, 100);
}

}  // namespace
}  // namespace simrob::host::test
