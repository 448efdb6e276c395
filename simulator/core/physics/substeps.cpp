#include "core/physics/substeps.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

// The most in one substep.
constexpr double most_turn = 0.3;    // rad
constexpr double most_travel = 0.5;  // of the least radius of gyration: an impact turns such travel into turning
constexpr double most_substeps = 400;

/// A tyre is pushed out of whatever it has entered, so its hub must stay on the near side. Substeps a second.
double rate_for_tyres(const Vehicle& vehicle, const Vec3& velocity) {
    if (vehicle.wheels.empty()) return 0;
    const Wheel& wheel = vehicle.chassis.struts.front().wheel;
    const double smallest = vehicle.chassis.struts.back().wheel.radius;  // a caster's, if it has any
    const Vec3 speeds = vehicle.pose.turn_to_local(velocity).cwiseAbs();
    const double rocking = vehicle.pose.turn_to_local(vehicle.motion.angular).head<2>().norm() * vehicle.radius;
    return std::max({speeds.x() / (0.6 * wheel.radius), speeds.y() / (0.4 * wheel.width),
                     (speeds.z() + rocking) / (0.4 * smallest)});
}

struct Pace {
    double rate = 0;  ///< substeps a second
    double top_speed = 0;
};

/// As seen from a frame that moves at `drift`.
Pace pace_of(const WorldState& world_state, Neighbours::Bodies group, const Vec3& drift) {
    Pace pace;
    double least_gyration = infinity;
    for (const std::size_t index : group) {
        const MovingBody& body = world_state.body(index);
        const Vec3 velocity = body.motion.linear - drift;
        const double turning = body.motion.angular.norm();
        pace.top_speed = std::max(pace.top_speed, velocity.norm() + (group.size() > 1 ? turning * body.radius : 0));
        pace.rate = std::max(pace.rate, turning / most_turn);
        least_gyration = std::min(least_gyration, body.gyration);
        if (!world_state.is_robot(body.id)) continue;
        const Vehicle& vehicle = world_state.vehicle(body.id);
        pace.rate = std::max(pace.rate, rate_for_tyres(vehicle, velocity));
        for (const Limb& limb : vehicle.limbs) {
            pace.rate = std::max(pace.rate, limb.motion.angular.norm() / most_turn);
        }
    }
    pace.rate = std::max(pace.rate, pace.top_speed / (most_travel * least_gyration));
    return pace;
}

bool is_in_free_flight(const WorldState& world_state, Neighbours::Bodies group) {
    thread_local Nearby nearby;
    return std::ranges::all_of(group, [&](std::size_t index) {
        const MovingBody& body = world_state.body(index);
        world_state.geometry().collect(body.centre_of_mass(), body.radius + body.reach, nearby);
        return nearby.facets.empty() && nearby.curved.empty();
    });
}

}  // namespace

Substep next_substep(const WorldState& world_state, Neighbours::Bodies group, double left) {
    Pace pace = pace_of(world_state, group, Vec3::Zero());
    if (pace.rate * left > 1 && is_in_free_flight(world_state, group))
        pace = pace_of(world_state, group, world_state.body(group.front()).motion.linear);
    const double rate = std::min(pace.rate, most_substeps / world_state.scenario().step);
    return {rate * left > 1 ? left / std::ceil(rate * left) : left, pace.top_speed};
}

}  // namespace simrob::host
