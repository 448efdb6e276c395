// The textbook equations on flat ground: no mass, no slip and no rate limits. A robot stops where it touches something.
#include <algorithm>

#include "physics/collider.hpp"
#include "physics/engine.hpp"
#include "physics/ode_library.hpp"
#include "physics/placement.hpp"
#include "physics/standstill.hpp"

namespace simrob {
namespace {

/// What the engine keeps of a robot between steps.
struct Journey {
    double yaw = 0;  ///< not wrapped
    Standstill standstill;
};

/// Moves one robot after another.
class alignas(cache_line) Chauffeur {
public:
    Chauffeur(Arena& arena, const Neighbours& neighbours, std::vector<Journey>& journeys)
        : arena_(arena),
          neighbours_(neighbours),
          step_(arena.scenario.step),
          collider_(arena, neighbours, Collider::Pairs::to_both),
          journeys_(journeys) {}

    void drive(std::size_t robot, double time) {
        Vehicle& vehicle = arena_.vehicles[robot];
        const Drive& drive = *vehicle.chassis.drive;
        vehicle.follow_target(time, infinity);
        tyre_travel_.clear();
        for (std::size_t i = 0; i < drive.wheels.size(); ++i) {
            const double rim_speed = drive.setting_for(drive.wheels[i], vehicle.setpoint).rim_speed;
            vehicle.wheels[i].spin = rim_speed / drive.wheels[i].radius;
            tyre_travel_.push_back(rim_speed * step_ * (1 + vehicle.wheels[i].travel_error));
        }
        const Arc arc = drive.arc_for(tyre_travel_, vehicle.true_steer());
        const double share = advance(robot, arc, time);

        journeys_[robot].yaw += share * arc.turn;
        vehicle.distance += share * std::abs(arc.distance);
        vehicle.speed = share * arc.distance / step_;
        vehicle.turn_rate = share * arc.turn / step_;
        for (WheelState& wheel : vehicle.wheels) {
            wheel.spin *= share;
            wheel.angle += wheel.spin * step_;
        }
    }

private:
    /// All that a robot touches where it now is, apart from the floor under its wheels.
    void find_obstacles(std::size_t robot, std::vector<Contact>& found) {
        const Vehicle& vehicle = arena_.vehicles[robot];
        found.clear();
        collider_.look_at(arena_.props.size() + robot);
        constexpr double flush = 1e-6;  // m
        if (collider_.is_clear_above(vehicle.pose.position.z() + flush)) return;
        std::ranges::copy(collider_.hull_contacts(), std::back_inserter(found));
        for (std::size_t wheel = 0; wheel < vehicle.wheels.size(); ++wheel) {
            for (const Contact& contact : collider_.tyre_contacts(vehicle.tyre(wheel), 0)) {
                if (is_obstacle(vehicle, contact)) found.push_back(contact);
            }
        }
    }

    static bool presses_deeper(const std::vector<Contact>& before, const std::vector<Contact>& after) {
        return std::ranges::any_of(after, [&](const Contact& now) {
            return std::ranges::none_of(before, [&](const Contact& then) {
                return then.other == now.other && now.depth <= then.depth + 1e-12;
            });
        });
    }

    /// Puts a robot `share` of the way along an arc from `start`. Returns whether it is free there, and leaves what it
    /// touches in `touched_`.
    bool try_move(std::size_t robot, const Vec3& start, const Arc& arc, double share) {
        const PlanarPose next =
            PlanarPose{start.x(), start.y(), journeys_[robot].yaw}.after_arc(share * arc.distance, share * arc.turn);
        arena_.vehicles[robot].pose = {{next.x, next.y, start.z()}, rotation_from(next.yaw)};
        find_obstacles(robot, touched_);
        return touched_.empty();
    }

    /// Moves a robot as far along an arc as it can go, and returns that share of it. Leaves `touched_` as above.
    double move_until_blocked(std::size_t robot, const Arc& arc) {
        const Vec3 start = arena_.vehicles[robot].pose.position;
        if (try_move(robot, start, arc, 1)) return 1;

        touched_at_end_.swap(touched_);
        const bool was_free = try_move(robot, start, arc, 0);
        double share = 1;
        if (was_free) {
            constexpr int halvings = 10;
            double free = 0;
            for (int i = 0; i < halvings; ++i) {
                const double middle = (free + share) / 2;
                (try_move(robot, start, arc, middle) ? free : share) = middle;
            }
        } else if (presses_deeper(touched_, touched_at_end_)) {
            share = 0;
        }
        if (share > 0) try_move(robot, start, arc, share);
        return share;
    }

    /// The same, but it notes the touches, and does not search again for what already stops the robot.
    double advance(std::size_t robot, const Arc& arc, double time) {
        Standstill& standstill = journeys_[robot].standstill;
        const auto attempt = [&]() -> const Standstill::Attempt& {
            attempt_.describe(arena_, neighbours_, arena_.props.size() + robot, journeys_[robot].yaw, arc);
            return attempt_;
        };
        double share = 0;
        if (!standstill.holds() || !standstill.foretells(attempt())) {
            share = move_until_blocked(robot, arc);
            if (share == 0) {
                standstill.begin(attempt(), touched_);
            } else {
                standstill.end();
            }
        }
        for (const Contact& contact : share == 0 ? standstill.obstacles() : std::span<const Contact>(touched_)) {
            arena_.note_touch(arena_.vehicles[robot], contact, time);
        }
        return share;
    }

    Arena& arena_;
    const Neighbours& neighbours_;
    double step_;
    Collider collider_;
    std::vector<Journey>& journeys_;
    Standstill::Attempt attempt_;
    std::vector<double> tyre_travel_;
    std::vector<Contact> touched_;
    std::vector<Contact> touched_at_end_;
};

class KinematicEngine final : public Engine {
public:
    KinematicEngine(Arena& arena, ThreadTeam& team) : arena_(arena), team_(team), neighbours_(arena) {
        for (const Vehicle& vehicle : arena.vehicles) {
            journeys_.push_back({.yaw = vehicle.pose.yaw()});
            const DriveSpec& spec = vehicle.chassis.drive->spec;
            const double fastest_point = spec.max_speed + spec.max_turn_rate * vehicle.extent.diagonal().norm();
            longest_move_ = std::max(longest_move_, fastest_point * arena.scenario.step);
        }
        for (std::size_t member = 0; member < team.size(); ++member) {
            chauffeurs_.emplace_back(arena, neighbours_, journeys_);
        }
    }

    void step(double time) override {
        for (Mover& prop : arena_.props) {
            if (const auto next = arena_.guided_position(prop, time + arena_.scenario.step)) prop.pose.position = *next;
        }
        neighbours_.find(2 * longest_move_);
        team_.share(neighbours_.group_count(), [this, time](std::size_t group, std::size_t member) {
            start_ode();
            for (const std::size_t mover : neighbours_.group(group)) {
                if (mover >= arena_.props.size()) chauffeurs_[member].drive(mover - arena_.props.size(), time);
            }
        });
    }

private:
    Arena& arena_;
    ThreadTeam& team_;
    Neighbours neighbours_;
    double longest_move_ = 0;
    std::vector<Journey> journeys_;      ///< one for each robot
    std::vector<Chauffeur> chauffeurs_;  ///< one for each thread
};

}  // namespace

std::unique_ptr<Engine> make_kinematic_engine(Arena& arena, ThreadTeam& team, EngineStart start) {
    if (start == EngineStart::new_run) {
        for (std::size_t i = 0; i < arena.vehicles.size(); ++i) {
            Vehicle& vehicle = arena.vehicles[i];
            if (!vehicle.limbs.empty() || vehicle.is_fixed()) {
                arena.scenario.engine.fail(arena.name_of(vehicle.id) +
                                           " has `links` or is `fixed`; use the engine ode");
            }
            vehicle.pose.rotation = rotation_from(vehicle.pose.yaw());
            stand_on_scenery(vehicle, arena.scenario.robots[i].height_given, false, arena.scenery);
        }
        check_room(arena);
    }
    return std::make_unique<KinematicEngine>(arena, team);
}

}  // namespace simrob
