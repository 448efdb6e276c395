// Rigid bodies in ODE: mass, suspension, torque limits, tyre slip and pushing.
#include <algorithm>

#include "physics/collider.hpp"
#include "physics/engine.hpp"
#include "physics/ode_limb.hpp"
#include "physics/ode_wheel.hpp"
#include "physics/placement.hpp"

namespace simrob {
namespace {

/// What the engine keeps of a mover from step to step, beyond what the arena has.
struct Memory {
    std::vector<OdeWheel> wheels;
    std::vector<OdeLimb> limbs;
    double time_at_rest = 0;
};

/// Takes one group of movers after another through a step.
class alignas(cache_line) Stepper {
public:
    /// `memories` are as Arena::movers.
    Stepper(Arena& arena, const Neighbours& neighbours, std::vector<Memory>& memories)
        : arena_(arena),
          step_(arena.scenario.step),
          memories_(memories),
          collider_(arena, neighbours, Collider::Pairs::once),
          world_(arena) {}

    void step(Neighbours::Movers group, double time) {
        if (sleeps(group)) return;
        for (const std::size_t mover : group) {
            set_going(mover, time);
        }
        world_.take(group);
        for (const std::size_t mover : group) {
            if (group.size() > 1 || is_robot(mover) || arena_.movers[mover]->mass.mass < infinity) join(mover, time);
            if (!is_robot(mover)) continue;
            for (const Contact& contact : struck_) {
                arena_.note_touch(vehicle_of(mover), contact, time);
            }
        }
        world_.step();
        for (const std::size_t mover : group) {
            follow_body(mover, time);
        }
    }

    /// Lets the springs of a robot on uneven ground find their rest before time starts. Nothing else moves.
    void settle(std::size_t mover) {
        constexpr double settling_time = 2;     // s
        constexpr double most_settling = 0.02;  // m; one that goes farther is sliding, which is part of the run
        Vehicle& vehicle = vehicle_of(mover);
        for (int steps = 0; steps * step_ < settling_time && vehicle.distance <= most_settling; ++steps) {
            world_.take({&mover, 1});
            join(mover, 0);
            world_.step();
            follow_body(mover, 0);
        }
        vehicle.halt();
        vehicle.speed = vehicle.turn_rate = vehicle.distance = 0;
        for (WheelState& wheel : vehicle.wheels) {
            wheel.angle = wheel.spin = 0;
        }
    }

private:
    bool is_robot(std::size_t mover) const { return mover >= arena_.props.size(); }
    Vehicle& vehicle_of(std::size_t mover) { return arena_.vehicles[mover - arena_.props.size()]; }

    /// Loose objects that have all come to rest stay so, until something else joins their group.
    bool sleeps(Neighbours::Movers group) {
        constexpr double still_speed = 1e-4;    // m/s
        constexpr double still_turning = 1e-3;  // rad/s
        constexpr double falling_asleep = 0.5;  // s
        const bool is_still = std::ranges::all_of(group, [&](std::size_t index) {
            const Mover& mover = *arena_.movers[index];
            return !is_robot(index) && mover.mass.mass < infinity && mover.motion.linear.norm() < still_speed &&
                   mover.motion.angular.norm() < still_turning;
        });
        double least_rest = infinity;
        for (const std::size_t mover : group) {
            double& rest = memories_[mover].time_at_rest;
            least_rest = std::min(least_rest, rest);
            rest = is_still ? rest + step_ : 0;
        }
        return is_still && least_rest > falling_asleep;
    }

    void set_going(std::size_t mover, double time) {
        if (is_robot(mover)) {
            vehicle_of(mover).follow_target(time, step_);
        } else if (Mover& prop = arena_.props[mover]; const auto next = arena_.guided_position(prop, time + step_)) {
            prop.motion.linear = (*next - prop.pose.position) / step_;
        }
    }

    /// Leaves what it ran into in `struck_`.
    void join(std::size_t mover, double time) {
        const Mover& self = *arena_.movers[mover];
        collider_.look_at(mover);
        struck_.clear();
        for (const Contact& contact : collider_.hull_contacts()) {
            const double friction = std::min(self.friction, arena_.friction_at(contact));
            const bool is_bolted_to_it = self.mass.mass == infinity && !world_.moves(contact.other);
            world_.join_rigidly({self.id}, contact, friction);
            if (!is_bolted_to_it) struck_.push_back(contact);
        }
        for (OdeLimb& limb : memories_[mover].limbs) {
            limb.join(world_, collider_, time);
        }
        std::vector<OdeWheel>& wheels = memories_[mover].wheels;
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const Spheroid tyre = vehicle_of(mover).tyre(i);
            const double droop = vehicle_of(mover).wheels[i].compression;
            wheels[i].join(world_, arena_, tyre.pose.rotation.col(1), collider_.tyre_contacts(tyre, droop), struck_);
        }
    }

    void follow_body(std::size_t mover, double time) {
        const Pose pose = world_.pose_of({arena_.movers[mover]->id});
        if (!is_robot(mover)) {
            arena_.props[mover].pose = pose;
            return;
        }
        for (OdeWheel& wheel : memories_[mover].wheels) {
            wheel.spin(world_);
        }
        Vehicle& vehicle = vehicle_of(mover);
        vehicle.move_to(pose);
        vehicle.speed = world_.velocity_at({vehicle.id}, pose.position).dot(pose.rotation.col(0));
        vehicle.turn_rate = vehicle.motion.angular.dot(pose.rotation.col(2));
        for (OdeLimb& limb : memories_[mover].limbs) {
            limb.follow(world_, time);
        }
    }

    Arena& arena_;
    double step_;
    std::vector<Memory>& memories_;
    Collider collider_;
    OdeWorld world_;
    std::vector<Contact> struck_;
};

class OdeEngine final : public Engine {
public:
    OdeEngine(Arena& arena, ThreadTeam& team, const std::vector<std::size_t>& unsettled_robots)
        : team_(team), neighbours_(arena), memories_(arena.props.size()) {
        for (Vehicle& vehicle : arena.vehicles) {
            Memory& memory = memories_.emplace_back();
            for (std::size_t i = 0; i < vehicle.wheels.size(); ++i) {
                memory.wheels.emplace_back(vehicle, i, arena.scenario.step);
            }
            for (std::size_t i = 0; i < vehicle.limbs.size(); ++i) {
                memory.limbs.emplace_back(arena, vehicle, i);
            }
        }
        for (std::size_t member = 0; member < team.size(); ++member) {
            steppers_.push_back(std::make_unique<Stepper>(arena, neighbours_, memories_));
        }
        for (const std::size_t robot : unsettled_robots) {
            steppers_.front()->settle(arena.props.size() + robot);
        }
    }

    void step(double time) override {
        neighbours_.find(0);
        team_.share(neighbours_.group_count(), [this, time](std::size_t group, std::size_t member) {
            start_ode();
            steppers_[member]->step(neighbours_.group(group), time);
        });
    }

private:
    ThreadTeam& team_;
    Neighbours neighbours_;
    std::vector<Memory> memories_;
    std::vector<std::unique_ptr<Stepper>> steppers_;  ///< one for each thread
};

}  // namespace

std::unique_ptr<Engine> make_ode_engine(Arena& arena, ThreadTeam& team, EngineStart start) {
    std::vector<std::size_t> unsettled;
    if (start == EngineStart::handed_over) return std::make_unique<OdeEngine>(arena, team, unsettled);
    for (std::size_t i = 0; i < arena.vehicles.size(); ++i) {
        const bool height_given = arena.scenario.robots[i].height_given;
        if (stand_on_scenery(arena.vehicles[i], height_given, true, arena.scenery) == Footing::uneven) {
            unsettled.push_back(i);
        }
    }
    check_room(arena);
    return std::make_unique<OdeEngine>(arena, team, unsettled);
}

}  // namespace simrob
