#include "core/physics/chassis.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "core/physics/casters.hpp"
#include "core/physics/limb.hpp"

namespace simrob::host {
namespace {

/// A box that sits between the wheels and covers them from front to back, or a drum within a circle of them.
BodyPart default_body(const Drive& drive) {
    const DriveSpec& spec = drive.spec;
    if (spec.is_omni())
        return {{Shape::cylinder(0.4 * spec.track, 1.5 * spec.wheel_radius), {{0, 0, 1.25 * spec.wheel_radius}}}};
    const double middle = (drive.wheels.front().position.x() + drive.wheels.back().position.x()) / 2;
    const double overhang = std::max(spec.wheel_radius, spec.wheelbase > 0 ? 0 : spec.track / 2);
    const Vec3 size(spec.wheelbase + 2 * overhang, 0.8 * spec.track, 1.5 * spec.wheel_radius);
    return {{Shape::box(size), {{middle, 0, 1.25 * spec.wheel_radius}}}};
}

constexpr double wheel_mass_share = 0.04;  // of the whole robot, for each wheel

/// The stated masses are the whole robot's, so the wheels take their share out of them.
std::vector<BodyPart> with_wheels(std::vector<BodyPart> parts, const std::vector<Wheel>& wheels) {
    double total = 0;
    for (BodyPart& part : parts) {
        total += part.mass;
        part.mass *= 1 - wheel_mass_share * static_cast<double>(wheels.size());
    }
    for (const Wheel& wheel : wheels) {
        const PlacedShape cylinder = wheel.cylinder();
        parts.push_back({{cylinder.shape, wheel.rest_pose() * cylinder.pose}, wheel_mass_share * total});
    }
    return parts;
}

/// The mass and centre of all that the wheels carry.
MassProperties laden(MassProperties whole, const std::vector<Limb>& limbs) {
    for (const Limb& limb : limbs) {
        whole.mass += limb.mass.mass;
        whole.centre += (limb.on_body.to_parent(limb.mass.centre) - whole.centre) * limb.mass.mass / whole.mass;
    }
    return whole;
}

void check_without_wheels(const RobotDescription& description) {
    if (description.is_fixed || !description.body.empty() || (description.mass && description.inertia)) return;
    throw InputError(description.drive.location, "a robot without wheels needs a `body`; add one, or `fixed: true`");
}

/// Loads the springs so that the robot stands level. A spring cannot pull, so one that would is left slack.
void share_weight(const MassProperties& mass, std::vector<Strut>& struts) {
    const auto lever = [&](const Strut& strut) {
        const Vec2 arm = strut.wheel.position - mass.centre.head<2>();
        return Vec3(1, arm.x(), arm.y());
    };
    std::vector<Strut*> loaded(struts.size());
    std::ranges::transform(struts, loaded.begin(), [](Strut& strut) { return &strut; });
    while (true) {
        Mat3 stiffness = Mat3::Zero();
        for (const Strut* strut : loaded) {
            stiffness += strut->stiffness * lever(*strut) * lever(*strut).transpose();
        }
        const Vec3 sink = stiffness.ldlt().solve(Vec3(mass.mass * gravity, 0, 0));
        for (Strut* strut : loaded) {
            strut->rest_load = strut->stiffness * sink.dot(lever(*strut));
        }
        const auto lightest = std::ranges::min_element(loaded, {}, &Strut::rest_load);
        if ((*lightest)->rest_load >= 0) return;
        (*lightest)->rest_load = 0;
        if (loaded.size() <= 3) return;  // its centre of mass is outside its wheels: it will tip, as a real one would
        loaded.erase(lightest);
    }
}

std::vector<Strut> make_struts(const Drive& drive, const std::vector<Wheel>& casters, const MassProperties& mass) {
    constexpr double caster_softness = 0.3;  // so that a ramp under a caster does not lift the driven wheels
    constexpr double tyre_hardness = 15;     // against the spring
    const Suspension& suspension = drive.suspension;
    const double springs =
        static_cast<double>(drive.wheels.size()) + caster_softness * static_cast<double>(casters.size());
    const double carried = mass.mass / springs;
    const double stiffness = suspension.stiffness > 0 ? suspension.stiffness : carried * gravity / suspension.sag;
    const double damping =
        suspension.damping > 0 ? suspension.damping : 2 * suspension.damping_ratio * std::sqrt(stiffness * carried);

    std::vector<Strut> struts;
    for (const auto* wheels : {&drive.wheels, &casters}) {
        for (const Wheel& wheel : *wheels) {
            struts.push_back({wheel, stiffness * (wheel.caster ? caster_softness : 1), tyre_hardness * stiffness,
                              damping / stiffness});
        }
    }
    for (Strut& strut : struts) {
        // Gravity pulls a tall robot further over as it leans. Each caster alone must push back several times harder.
        const double toppling = mass.mass * gravity * mass.centre.z();
        if (strut.wheel.caster)
            strut.stiffness = std::max(strut.stiffness, 4 * toppling / std::pow(strut.wheel.position.x(), 2));
    }
    share_weight(mass, struts);

    // The default torque stays within the grip of a dry road, unless the wheels must overcome it to turn.
    const double usual_traction = drive.wheels.front().scrubs ? 1.5 : 0.7;
    for (Strut& strut : struts) {
        const double radius = strut.wheel.radius;
        const double load = std::max(strut.rest_load, 0.05 * mass.mass * gravity);
        strut.max_compression = strut.rest_compression() + suspension.travel;
        strut.max_torque =
            drive.max_torque > 0 ? drive.max_torque : usual_traction * load * strut.wheel.rolling_radius();
        strut.inertia = wheel_mass_share * mass.mass * radius * radius / 2;
    }
    return struts;
}

/// The acceleration at which the robot neither tips over nor pitches enough to scrape the floor.
double safe_acceleration(const Chassis& chassis, const MassProperties& mass, const Bounds& body) {
    Eigen::AlignedBox1d support;
    double pitch_stiffness = 0;
    for (const Strut& strut : chassis.struts) {
        const double lever = strut.wheel.position.x() - mass.centre.x();
        support.extend(Eigen::Matrix<double, 1, 1>(lever));
        pitch_stiffness += strut.stiffness * lever * lever;
    }
    const double shortest_lever = std::min(-support.min()[0], support.max()[0]);
    const double scraping_pitch = body.min().z() / std::max(-body.min().x(), body.max().x());
    const double safe_moment = std::min(0.5 * mass.mass * gravity * shortest_lever,
                                        pitch_stiffness * std::min(0.4 * scraping_pitch, 3 * degree));
    constexpr double least = 0.1;  // m/s^2; a robot that cannot stand at all should still be seen to fall
    return std::max(safe_moment / (mass.mass * std::abs(mass.centre.z())), least);
}

}  // namespace

Chassis::Chassis(const RobotDescription& description) : drive(make_drive(description)) {
    const bool has_wheels = !drive->wheels.empty();
    if (!has_wheels) check_without_wheels(description);
    const std::vector<BodyPart> body =
        description.body.empty() && has_wheels ? std::vector{default_body(*drive)} : description.body;
    Bounds extent;
    for (const BodyPart& part : body) {
        hull.push_back(part.solid);
        extent.extend(part.solid.bounds());
    }
    mass = as_stated(description, with_wheels(weighed(body), drive->wheels));
    const MassProperties whole = laden(mass, make_limbs(description, has_wheels));
    whole_mass = whole.mass;
    if (!has_wheels) return;
    struts = make_struts(*drive, place_under(body, drive->casters_for(extent)), whole);
    std::vector<double> loads(struts.size());
    std::ranges::transform(struts, loads.begin(), &Strut::rest_load);
    drive->take_loads(loads);
    // At some angles only two wheels with rollers do the pushing.
    const double grip = drive->moves_sideways() ? 0.25 * gravity : infinity;
    if (drive->spec.max_accel == 0) drive->spec.max_accel = std::min(safe_acceleration(*this, whole, extent), grip);
}

}  // namespace simrob::host
