#include "core/physics/ode_wheels.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/physics/suspension.hpp"

namespace simrob::host {
namespace {

// Force over load for a unit of slip ratio, and for a radian of slip angle.
constexpr double rolling_stiffness = 25;
constexpr double cornering_stiffness = 15;

/// Below this speed a tyre slips as it would at this speed, which keeps the equations solvable at rest.
constexpr double least_slip_speed = 0.01;  // m/s

/// The share of a stopped tyre's strain that springs back in each step.
constexpr double strain_recovery = 0.3;

}  // namespace

OdeWheels::OdeWheels(Vehicle& vehicle, std::size_t first)
    : vehicle_(vehicle),
      strut_(vehicle.chassis.struts[first]),
      state_(vehicle.wheels[first]),
      radius_(strut_.wheel.rolling_radius()) {
    for (std::size_t i = first; i < vehicle.wheels.size(); ++i) {
        const Strut& strut = vehicle.chassis.struts[i];
        if (i != first && !(strut.wheel.is_geared && strut.wheel.motor == first)) continue;
        wheels_.push_back(i);
        max_torque_ += strut.max_torque;
        inertia_ += strut.inertia;
    }
}

std::vector<OdeWheels> OdeWheels::of(Vehicle& vehicle) {
    std::vector<OdeWheels> all;
    for (std::size_t i = 0; i < vehicle.wheels.size(); ++i) {
        const Wheel& wheel = vehicle.chassis.struts[i].wheel;
        if (!wheel.is_geared || wheel.motor == i) all.push_back(OdeWheels(vehicle, i));
    }
    return all;
}

void OdeWheels::run_motor(double step) {
    const Wheel& wheel = strut_.wheel;
    if (!wheel.driven) return;
    if (std::exchange(setpoint_, vehicle_.setpoint) != vehicle_.setpoint)
        wanted_spin_ = vehicle_.chassis.drive->setting_for(wheel, vehicle_.setpoint).rim_speed / wheel.radius;
    const double wanted = wanted_spin_;
    const bool brake_is_on = wanted == 0 && state_.spin == 0;
    torque_limit_ = brake_is_on ? infinity : max_torque_;
    const double most_change = max_torque_ * step / inertia_;
    motor_spin_ = std::clamp(wanted, state_.spin - most_change, state_.spin + most_change);
}

void OdeWheels::touch(std::size_t wheel, OdeWorld& world, const WorldState& world_state, Collider& collider,
                      std::vector<Contact>& struck) {
    const Strut& strut = vehicle_.chassis.struts[wheel];
    WheelState& tyre = vehicle_.wheels[wheel];
    double& compression = tyre.compression;
    const Spheroid shape = vehicle_.tyre(wheel);
    const std::span<const Contact> contacts = collider.tyre_contacts(shape, compression);
    const Vec3 up = vehicle_.pose.rotation.col(2);
    const auto sprung = balance_strut(strut, up, contacts, compression);

    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const auto [load, stiffness] = sprung[i];
        if (load <= 0) continue;
        Contact contact = contacts[i];
        const bool is_robot = world_state.is_robot(contact.other);
        const bool is_steep = is_obstacle(vehicle_, contact);

        // Rolling down off a kerb is steep too, but runs into nothing.
        const Vec3 velocity = world.relative_velocity({vehicle_.id}, contact);
        const bool leaves = (contact.normal - up * up.dot(contact.normal)).dot(velocity) > 0;
        if (is_robot || (is_steep && !leaves)) struck.push_back(contact);

        // A tyre climbs kerbs. Against walls, robots and things that can be pushed, it is only a bumper.
        constexpr double steepest_climb = 0.2;  // cos 78 deg
        Vec3 forward = shape.pose.rotation.col(1).cross(contact.normal);
        const bool is_bumper = is_robot || (is_steep && world.moves(contact.other)) ||
                               contact.normal.dot(up) < steepest_climb || forward.norm() < 0.5;
        contact.depth = load / strut.tyre_stiffness;
        if (is_bumper) {
            world.join_rigidly({vehicle_.id}, contact, std::min(vehicle_.friction, world_state.friction_at(contact)));
            continue;
        }
        constexpr double sidewall = 0.25;  // of the radius; a tyre that is squeezed farther stands on its rim
        Contact rim = contact;
        rim.depth -= sidewall * shape.radius;
        if (rim.depth > 0) world.join_rigidly({vehicle_.id}, rim, 0);

        if (const std::optional<double>& angle = strut.wheel.grip_angle)
            forward = std::cos(*angle) * forward + std::sin(*angle) * contact.normal.cross(forward);
        contact.depth = load / stiffness;
        treads_.push_back(
            {&tyre, contact, forward.normalized(), velocity, load, stiffness, load * world_state.friction_at(contact)});
        grip_ += treads_.back().grip;
    }
}

void OdeWheels::join(OdeWorld& world, const WorldState& world_state, Collider& collider, std::vector<Contact>& struck) {
    const double step = world.step_size();
    run_motor(step);
    treads_.clear();
    grip_ = 0;
    for (const std::size_t wheel : wheels_) {
        touch(wheel, world, world_state, collider, struck);
    }
    for (Tread& tread : treads_) {
        // An implicit spring and damper.
        const double rate = 1 / (step + strut_.damping_time);
        SoftContact soft{{vehicle_.id},
                         tread.contact,
                         tread.forward,
                         {rate * tread.contact.depth, rate / tread.stiffness, infinity}};
        if (!strut_.wheel.caster && tread.grip > 0) set_friction(tread, step, soft);
        tread.number = world.join(soft);
    }
}

double OdeWheels::fastest_sliding() const {
    double fastest = 0;
    for (const Tread& tread : treads_) {
        const Vec3& normal = tread.contact.normal;
        const Vec3 sliding = tread.velocity - normal * normal.dot(tread.velocity) - tread_speed() * tread.forward;
        fastest = std::max(fastest, sliding.norm());
    }
    return fastest;
}

void OdeWheels::set_friction(const Tread& tread, double step, SoftContact& soft) const {
    const Wheel& wheel = strut_.wheel;

    // The treads share the motor's force by their grip, so that all slip or the
    // motor stalls. Sideways, a tyre has what driving leaves of its circle of friction.
    constexpr double least_side_grip = 0.3;
    const double used = tread.tyre->traction_used;
    soft.along.most = wheel.driven ? tread.grip * std::min(torque_limit_ / radius_ / grip_, 1.0) : 0;
    soft.across.most = wheel.grip_angle ? 0 : tread.grip * std::max(std::sqrt(1 - used * used), least_side_grip);

    // A tyre creeps in proportion to force and to rolling speed.
    const double speed = std::max(std::abs(tread.velocity.dot(tread.forward)), least_slip_speed);
    const double load = std::max(tread.load, 0.01 * vehicle_.chassis.mass.mass);
    soft.along.compliance = speed / (rolling_stiffness * load);
    soft.across.compliance = speed / (cornering_stiffness * load);

    const Vec3 spring_back = -tread.tyre->strain * (strain_recovery / step);
    soft.along.speed = tread_speed() + spring_back.dot(tread.forward);
    soft.across.speed = spring_back.dot(tread.contact.normal.cross(tread.forward));

    // A scrubbing tyre is dragged straight against the way it slides. The one that slides fastest uses all its grip,
    // and the others in proportion. With all their grip, the front ones would pull a fast robot too far round.
    if (wheel.scrubs) {
        soft.along.compliance = soft.across.compliance =
            std::max(soft.along.compliance, fastest_sliding() / tread.grip);
        soft.across.most = tread.grip;
    }
}

void OdeWheels::spin(const OdeWorld& world) {
    const Wheel& wheel = strut_.wheel;
    if (wheel.caster) return;
    const double step = world.step_size();
    double traction = 0;
    for (const Tread& tread : treads_) {
        traction += tread.traction(world);
    }
    constexpr double saturated = 0.999;
    const bool motor_stalls = std::abs(traction) * radius_ >= saturated * torque_limit_;
    const auto rolling_spin = [&] {
        const Tread& main = *std::ranges::max_element(treads_, {}, &Tread::grip);
        return world.relative_velocity({vehicle_.id}, main.contact).dot(main.forward) /
               (radius_ * (1 + state_.travel_error));
    };

    double spin = wheel.driven ? motor_spin_ : state_.spin;
    if (!treads_.empty() && !wheel.driven) {
        const double most_change = grip_ * radius_ * step / inertia_;
        spin = std::clamp(rolling_spin(), spin - most_change, spin + most_change);
    } else if (!treads_.empty() && motor_stalls) {
        spin = rolling_spin();
    } else if (!treads_.empty() && std::abs(traction) >= saturated * grip_) {
        // The motor has left for the wheels themselves what the road does not take.
        const auto spin_after = [&](double torque) {
            return state_.spin + (torque - traction * radius_) * step / inertia_;
        };
        spin = std::clamp(spin, spin_after(-torque_limit_), spin_after(torque_limit_));
    }
    for (const std::size_t index : wheels_) {
        WheelState& tyre = vehicle_.wheels[index];
        tyre.spin = spin;
        tyre.angle += spin * step;
        anchor(tyre, world, motor_stalls);
    }
}

/// A stopped tyre is anchored until friction gives.
void OdeWheels::anchor(WheelState& tyre, const OdeWorld& world, bool motor_stalls) const {
    const Tread* main = nullptr;
    double traction = 0;
    double grip = 0;
    for (const Tread& tread : treads_) {
        if (tread.tyre != &tyre) continue;
        traction += tread.traction(world);
        grip += tread.grip;
        if (main == nullptr || tread.load > main->load) main = &tread;
    }
    tyre.traction_used = grip > 0 ? std::min(std::abs(traction) / grip, 1.0) : 0;
    const bool stopped =
        vehicle_.setpoint.speed == 0 && vehicle_.setpoint.turn_rate == 0 && vehicle_.setpoint.left == 0;
    if (main == nullptr || !stopped || motor_stalls) {
        tyre.strain.setZero();
        return;
    }
    const Vec3 velocity = world.relative_velocity({vehicle_.id}, main->contact);
    const Vec3 sideways = main->contact.normal.cross(main->forward);
    const bool gives = std::hypot(traction, world.force_at(main->number).dot(sideways)) >= 0.95 * grip;
    if (gives || velocity.norm() >= least_slip_speed) {
        tyre.strain.setZero();
    } else {
        tyre.strain += world.step_size() * (strut_.wheel.driven ? velocity : Vec3(sideways * sideways.dot(velocity)));
    }
}

}  // namespace simrob::host
