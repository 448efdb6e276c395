#include "physics/ode_wheel.hpp"

#include <algorithm>
#include <cmath>

#include "physics/collider.hpp"
#include "physics/suspension.hpp"

namespace simrob {
namespace {

// Force over load for a unit of slip ratio, and for a radian of slip angle.
constexpr double rolling_stiffness = 25;
constexpr double cornering_stiffness = 15;
/// Below this speed a tyre slips as it would at this speed, which keeps the equations solvable at rest.
constexpr double least_slip_speed = 0.01;  // m/s
/// The share of a stopped tyre's strain that springs back in each step.
constexpr double strain_recovery = 0.3;

}  // namespace

OdeWheel::OdeWheel(Vehicle& vehicle, std::size_t index, double step)
    : vehicle_(vehicle), strut_(vehicle.chassis.struts[index]), state_(vehicle.wheels[index]), step_(step) {}

void OdeWheel::run_motor() {
    const Wheel& wheel = strut_.wheel;
    if (!wheel.driven) return;
    const double wanted = vehicle_.chassis.drive->setting_for(wheel, vehicle_.setpoint).rim_speed / wheel.radius;
    const bool brake_is_on = wanted == 0 && state_.spin == 0;
    torque_limit_ = brake_is_on ? infinity : strut_.max_torque;
    const double most_change = strut_.max_torque * step_ / strut_.inertia;
    motor_spin_ = std::clamp(wanted, state_.spin - most_change, state_.spin + most_change);
}

void OdeWheel::join(OdeWorld& world, const Arena& arena, const Vec3& axle, std::span<const Contact> contacts,
                    std::vector<Contact>& struck) {
    run_motor();
    const Vec3 up = vehicle_.pose.rotation.col(2);

    const auto sprung = balance_strut(strut_, up, contacts, state_.compression);
    const double total_load = sprung[0].load + sprung[1].load + sprung[2].load;

    treads_.clear();
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const auto [load, stiffness] = sprung[i];
        if (load <= 0) continue;
        Contact contact = contacts[i];
        const bool is_robot = arena.is_robot(contact.other);
        const bool is_steep = is_obstacle(vehicle_, contact);
        // Rolling down off a kerb is steep too, but runs into nothing.
        const Vec3 velocity = world.relative_velocity({vehicle_.id}, contact);
        const bool leaves = (contact.normal - up * up.dot(contact.normal)).dot(velocity) > 0;
        if (is_robot || (is_steep && !leaves)) struck.push_back(contact);

        // A tyre climbs kerbs. Against walls, robots and things that can be pushed, it is only a bumper.
        constexpr double steepest_climb = 0.2;  // cos 78 deg
        const Vec3 forward = axle.cross(contact.normal);
        const bool is_bumper = is_robot || (is_steep && world.moves(contact.other)) ||
                               contact.normal.dot(up) < steepest_climb || forward.norm() < 0.5;
        if (is_bumper) {
            contact.depth = load / strut_.tyre_stiffness;
            world.join_rigidly({vehicle_.id}, contact, std::min(vehicle_.friction, arena.friction_at(contact)));
            continue;
        }

        // An implicit spring and damper, in ODE's terms.
        dSurfaceParameters surface{};
        surface.mode = dContactSoftERP | dContactSoftCFM;
        surface.soft_erp = step_ / (step_ + strut_.damping_time);
        surface.soft_cfm = 1 / (stiffness * (step_ + strut_.damping_time));
        contact.depth = load / stiffness;
        Tread tread{contact, forward.normalized(), load, load * arena.friction_at(contact)};
        if (!strut_.wheel.caster) set_friction(tread, velocity, total_load, surface);
        tread.force = &world.join(vehicle_.id, contact, surface, tread.forward);
        treads_.push_back(tread);
    }
}

void OdeWheel::set_friction(const Tread& tread, const Vec3& velocity, double total_load,
                            dSurfaceParameters& surface) const {
    const Wheel& wheel = strut_.wheel;
    surface.mode |= dContactMu2 | dContactFDir1 | dContactMotion1 | dContactMotion2 | dContactSlip1 | dContactSlip2;

    // Without dContactApprox1 these are forces. Sideways, a tyre has what driving leaves of its circle of friction.
    constexpr double least_side_grip = 0.3;
    const double motor_force = torque_limit_ / wheel.radius * tread.load / total_load;
    surface.mu = wheel.driven ? std::min(tread.grip, motor_force) : 0;
    surface.mu2 = tread.grip * std::max(std::sqrt(1 - traction_used_ * traction_used_), least_side_grip);

    // A tyre creeps in proportion to force and to rolling speed.
    const double speed = std::max(std::abs(velocity.dot(tread.forward)), least_slip_speed);
    const double load = std::max(tread.load, 0.01 * vehicle_.chassis.mass.mass);
    surface.slip1 = speed / (rolling_stiffness * load);
    surface.slip2 = speed / (cornering_stiffness * load);

    const Vec3 spring_back = -strain_ * (strain_recovery / step_);
    const double tread_speed = motor_spin_ * wheel.radius * (1 + state_.travel_error);
    surface.motion1 = tread_speed + spring_back.dot(tread.forward);
    surface.motion2 = spring_back.dot(tread.contact.normal.cross(tread.forward));

    // A scrubbing tyre is dragged straight against the way it slides, with all its grip.
    if (wheel.scrubs && tread.grip > 0) {
        const Vec3& normal = tread.contact.normal;
        const Vec3 sliding = velocity - normal * normal.dot(velocity) - tread_speed * tread.forward;
        surface.slip1 = surface.slip2 = std::max(surface.slip1, sliding.norm() / tread.grip);
        surface.mu2 = tread.grip;
    }
}

void OdeWheel::spin(const OdeWorld& world) {
    const Wheel& wheel = strut_.wheel;
    if (wheel.caster) return;
    if (treads_.empty()) {
        if (wheel.driven) state_.spin = motor_spin_;
        state_.angle += state_.spin * step_;
        traction_used_ = 0;
        strain_.setZero();
        return;
    }

    double traction = 0;
    double grip = 0;
    for (const Tread& tread : treads_) {
        traction += Vec3(tread.force->f1).dot(tread.forward);
        grip += tread.grip;
    }
    traction_used_ = grip > 0 ? std::min(std::abs(traction) / grip, 1.0) : 1;

    const Tread& main = *std::ranges::max_element(treads_, {}, &Tread::load);
    const Vec3 velocity = world.relative_velocity({vehicle_.id}, main.contact);
    const double rolling_spin = velocity.dot(main.forward) / (wheel.radius * (1 + state_.travel_error));

    constexpr double saturated = 0.999;
    const bool motor_stalls = std::abs(traction) * wheel.radius >= saturated * torque_limit_;
    if (!wheel.driven) {
        const double most_change = grip * wheel.radius * step_ / strut_.inertia;
        state_.spin = std::clamp(rolling_spin, state_.spin - most_change, state_.spin + most_change);
    } else if (motor_stalls) {
        state_.spin = rolling_spin;
    } else {
        // The motor has left for the wheel itself what the road does not take.
        const auto spin_after = [&](double torque) {
            return state_.spin + (torque - traction * wheel.radius) * step_ / strut_.inertia;
        };
        const bool slides = traction_used_ >= saturated;
        state_.spin =
            slides ? std::clamp(motor_spin_, spin_after(-torque_limit_), spin_after(torque_limit_)) : motor_spin_;
    }
    state_.angle += state_.spin * step_;

    // A stopped tyre is anchored until friction gives.
    const Vec3 sideways = main.contact.normal.cross(main.forward);
    const double side_force = Vec3(main.force->f1).dot(sideways);
    const bool stopped = vehicle_.setpoint.speed == 0 && vehicle_.setpoint.turn_rate == 0;
    const bool gives = motor_stalls || std::hypot(traction, side_force) >= 0.95 * grip;
    if (stopped && !gives && velocity.norm() < least_slip_speed) {
        strain_ += step_ * (wheel.driven ? velocity : Vec3(sideways * sideways.dot(velocity)));
    } else {
        strain_.setZero();
    }
}

}  // namespace simrob
