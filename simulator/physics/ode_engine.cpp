// Rigid bodies in ODE: mass, suspension, torque limits, tyre slip and pushing.
#include <algorithm>

#include "physics/collider.hpp"
#include "physics/engine.hpp"
#include "physics/ode_wheel.hpp"
#include "physics/placement.hpp"

namespace simrob {
namespace {

class OdeEngine final : public Engine {
public:
    explicit OdeEngine(Arena& arena) : arena_(arena), step_(arena.scenario.step), collider_(arena), world_(arena) {
        for (Vehicle& vehicle : arena.vehicles) {
            std::vector<OdeWheel>& own = wheels_.emplace_back();
            for (std::size_t i = 0; i < vehicle.wheels.size(); ++i) {
                own.emplace_back(vehicle, i, step_);
            }
        }
    }

    /// Lets the springs of robots on uneven ground find their rest before time starts. Nothing else moves.
    void settle(std::vector<std::size_t> robots) {
        for (const Mover* mover : arena_.movers) {
            dBodyDisable(world_.body(mover->id));
        }
        for (const std::size_t robot : robots) {
            dBodyEnable(world_.body(arena_.vehicles[robot].id));
        }
        constexpr double settling_time = 2;     // s
        constexpr double most_settling = 0.02;  // m; one that goes farther is sliding, which is part of the run
        for (int steps = 1; !robots.empty(); ++steps) {
            std::ranges::for_each(robots, [&](std::size_t robot) { join_vehicle(robot); });
            world_.step();
            std::erase_if(robots, [&](std::size_t robot) {
                follow_body(robot);
                const bool is_over = steps * step_ >= settling_time || arena_.vehicles[robot].distance > most_settling;
                if (is_over) bring_to_rest(arena_.vehicles[robot]);
                return is_over;
            });
            world_.release_joints();
        }
        for (const Mover* mover : arena_.movers) {
            dBodyEnable(world_.body(mover->id));
        }
    }

    void step(double time) override {
        for (Vehicle& vehicle : arena_.vehicles) {
            vehicle.follow_target(time, step_);
        }
        collider_.find_neighbours(0);
        for (std::size_t prop = 0; prop < arena_.props.size(); ++prop) {
            join_prop(prop, time);
        }
        for (std::size_t robot = 0; robot < arena_.vehicles.size(); ++robot) {
            join_vehicle(robot);
            for (const Contact& contact : struck_) {
                arena_.note_touch(arena_.vehicles[robot], contact, time);
            }
        }
        world_.step();
        for (Mover& prop : arena_.props) {
            prop.pose = world_.pose_of(prop.id);
        }
        for (std::size_t robot = 0; robot < arena_.vehicles.size(); ++robot) {
            follow_body(robot);
        }
        world_.release_joints();
    }

    void hand_over() override {
        for (Mover* mover : arena_.movers) {
            dBodyID body = world_.body(mover->id);
            mover->motion = {Vec3(dBodyGetLinearVel(body)), Vec3(dBodyGetAngularVel(body))};
        }
    }

private:
    void bring_to_rest(Vehicle& vehicle) {
        dBodyID body = world_.body(vehicle.id);
        dBodySetLinearVel(body, 0, 0, 0);
        dBodySetAngularVel(body, 0, 0, 0);
        dBodyDisable(body);
        vehicle.speed = vehicle.turn_rate = vehicle.distance = 0;
        for (WheelState& wheel : vehicle.wheels) {
            wheel.angle = wheel.spin = 0;
        }
    }

    std::span<const Contact> join_hull(std::size_t mover) {
        const Mover& self = *arena_.movers[mover];
        const std::span<const Contact> contacts = collider_.hull_contacts(mover, Collider::Pairs::once);
        for (const Contact& contact : contacts) {
            world_.join_rigidly(self.id, contact, std::min(self.friction, arena_.friction_at(contact)));
        }
        return contacts;
    }

    void join_prop(std::size_t index, double time) {
        const Mover& prop = arena_.props[index];
        if (const auto& path = arena_.object_of(prop).path) {
            const Vec3 velocity = (path->position_at(time + step_) - prop.pose.position) / step_;
            dBodySetLinearVel(world_.body(prop.id), velocity.x(), velocity.y(), velocity.z());
        }
        join_hull(index);
    }

    /// Leaves what the vehicle ran into in `struck_`.
    void join_vehicle(std::size_t robot) {
        const std::size_t mover = arena_.props.size() + robot;
        const std::span<const Contact> on_hull = join_hull(mover);
        struck_.assign(on_hull.begin(), on_hull.end());
        for (std::size_t i = 0; i < wheels_[robot].size(); ++i) {
            const double droop = arena_.vehicles[robot].wheels[i].compression;
            wheels_[robot][i].join(world_, arena_, collider_.tyre_contacts(mover, i, droop, Collider::Pairs::once),
                                   struck_);
        }
    }

    void follow_body(std::size_t robot) {
        Vehicle& vehicle = arena_.vehicles[robot];
        for (OdeWheel& wheel : wheels_[robot]) {
            wheel.spin(world_);
        }
        vehicle.move_to(world_.pose_of(vehicle.id));
        vehicle.speed = world_.velocity_at(vehicle.id, vehicle.pose.position).dot(vehicle.pose.rotation.col(0));
        vehicle.turn_rate = Vec3(dBodyGetAngularVel(world_.body(vehicle.id))).dot(vehicle.pose.rotation.col(2));
    }

    Arena& arena_;
    double step_;
    Collider collider_;
    OdeWorld world_;
    std::vector<std::vector<OdeWheel>> wheels_;
    std::vector<Contact> struck_;
};

}  // namespace

std::unique_ptr<Engine> make_ode_engine(Arena& arena, EngineStart start) {
    if (start == EngineStart::handed_over) return std::make_unique<OdeEngine>(arena);
    std::vector<std::size_t> unsettled;
    for (std::size_t i = 0; i < arena.vehicles.size(); ++i) {
        const bool height_given = arena.scenario.robots[i].height_given;
        if (stand_on_scenery(arena.vehicles[i], height_given, true, arena.scenery) == Footing::uneven) {
            unsettled.push_back(i);
        }
    }
    check_room(arena);
    auto engine = std::make_unique<OdeEngine>(arena);
    engine->settle(unsettled);
    return engine;
}

}  // namespace simrob
