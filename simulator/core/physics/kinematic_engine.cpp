// The textbook equations on flat ground: no mass, no slip and no rate limits. A robot stops where it touches something,
// and so does a guided object that touches anything loose.
#include <algorithm>
#include <utility>

#include "core/physics/collider.hpp"
#include "core/physics/engine.hpp"
#include "core/physics/placement.hpp"
#include "core/physics/standstill.hpp"

namespace simrob::host {
namespace {

/// What the engine has worked out about a robot.
struct KinematicRobot {
    double longest_move = 0;  ///< in one go, lest a part of it skip over a thin wall
    Standstill standstill;
};

double length_of(const Arc& arc) {
    return arc.left == 0 ? std::abs(arc.distance) : std::hypot(arc.distance, arc.left);
}

/// Moves one robot after another.
class alignas(cache_line) KinematicStepper {
public:
    KinematicStepper(WorldState& world_state, const Neighbours& neighbours, std::vector<KinematicRobot>& robots,
                     const Pedestrians* crowd)
        : world_state_(world_state),
          neighbours_(neighbours),
          step_(world_state.scenario().step),
          collider_(world_state, neighbours, Collider::Pairs::to_both),
          robots_(robots),
          crowd_(crowd) {}

    void take_step(Neighbours::Bodies group, double time) {
        gather_people(world_state_, crowd_, group, people_);
        for (const std::size_t body : group) {
            if (body >= world_state_.objects.size()) {
                drive(body - world_state_.objects.size(), time);
            } else if (world_state_.objects[body].mass.mass == infinity) {
                guide(body, time);
            }
        }
    }

private:
    void drive(std::size_t robot, double time) {
        Vehicle& vehicle = world_state_.vehicles[robot];
        const Drive& drive = *vehicle.chassis.drive;
        vehicle.follow_target(time, infinity);
        tyre_travel_.clear();
        for (std::size_t i = 0; i < drive.wheels.size(); ++i) {
            const double rim_speed = drive.setting_for(drive.wheels[i], vehicle.setpoint).rim_speed;
            vehicle.wheels[i].spin = rim_speed / drive.wheels[i].radius;
            tyre_travel_.push_back(rim_speed * step_ * (1 + vehicle.wheels[i].travel_error));
        }
        Arc arc = drive.arc_for(tyre_travel_, vehicle.true_steer());
        arc.turn /= 1 + drive.error.track;
        const double share = advance(robot, arc, time);

        vehicle.distance += share * length_of(arc);
        vehicle.speed = share * arc.distance / step_;
        vehicle.side_speed = share * arc.left / step_;
        vehicle.turn_rate = share * arc.turn / step_;
        for (WheelState& wheel : vehicle.wheels) {
            wheel.spin *= share;
            wheel.angle += wheel.spin * step_;
        }
    }

    /// All that a robot touches where it now is, apart from the floor under its wheels.
    void find_obstacles(std::size_t robot, std::vector<Contact>& found, bool wants_all = true) {
        const Vehicle& vehicle = world_state_.vehicles[robot];
        found.clear();
        collider_.look_at(world_state_.objects.size() + robot, {.people = people_});
        constexpr double flush = 1e-6;  // m
        if (collider_.is_clear_above(vehicle.pose.position.z() + flush)) return;
        std::ranges::copy(collider_.hull_contacts(), std::back_inserter(found));
        for (std::size_t wheel = 0; wheel < vehicle.wheels.size() && (wants_all || found.empty()); ++wheel) {
            if (collider_.has_only_ground_under(wheel)) continue;
            for (const Contact& contact : collider_.tyre_contacts(vehicle.tyre(wheel), 0)) {
                if (is_obstacle(vehicle, contact)) found.emplace_back(contact).part = wheel_part;
            }
        }
    }

    /// A wheel may be deeper in something than the hull, since it is measured as a cylinder from one side only.
    static bool presses_deeper(const std::vector<Contact>& before, const std::vector<Contact>& after) {
        return std::ranges::any_of(after, [&](const Contact& now) {
            return std::ranges::none_of(before, [&](const Contact& then) {
                return then.other == now.other && (then.part == wheel_part) == (now.part == wheel_part) &&
                       now.depth <= then.depth + 1e-12;
            });
        });
    }

    /// Goes as far as it can, and returns that share of the way. `try_move(share, wants_all)` goes there, returns
    /// whether all is free, and leaves all or some of what is touched in `touched_`.
    double move_until_blocked(const auto& try_move) {
        if (try_move(1, true)) return 1;
        touched_at_end_.swap(touched_);
        const bool was_free = try_move(0, true);
        double share = 1;
        if (was_free) {
            constexpr int halvings = 10;
            double free = 0;
            for (int i = 0; i < halvings; ++i) {
                const double middle = (free + share) / 2;
                (try_move(middle, false) ? free : share) = middle;
            }
        } else if (presses_deeper(touched_, touched_at_end_)) {
            share = 0;
        }
        if (share > 0) try_move(share, true);
        return share;
    }

    /// The same in as many pieces as a `length` needs. `move_piece(pieces)` returns its share of one.
    static double move_in_pieces(double length, double longest, const auto& move_piece) {
        constexpr double most_pieces = 1000;
        const double pieces = std::clamp(std::ceil(length / longest), 1.0, most_pieces);
        for (int piece = 0; piece < pieces; ++piece) {
            if (const double share = move_piece(pieces); share < 1) return (piece + share) / pieces;
        }
        return 1;
    }

    /// Notes the touches, and does not search again for what already stops the robot.
    double move_along(std::size_t robot, const Arc& arc, double time) {
        Vehicle& vehicle = world_state_.vehicles[robot];
        Standstill& standstill = robots_[robot].standstill;
        const auto attempt = [&]() -> const Standstill::Attempt& {
            attempt_.describe(world_state_, neighbours_, world_state_.objects.size() + robot, people_,
                              vehicle.unwrapped_yaw, arc);
            return attempt_;
        };
        double share = 0;
        if (!standstill.holds() || !standstill.foretells(attempt())) {
            share = move_until_blocked([&, start = vehicle.pose.position](double part, bool wants_all) {
                if (arc.turn == 0) {
                    vehicle.pose.position = start + part * vehicle.pose.turn_to_parent({arc.distance, arc.left, 0});
                } else {
                    const PlanarPose next = PlanarPose{start.x(), start.y(), vehicle.unwrapped_yaw}.after_arc(
                        part * arc.distance, part * arc.turn, part * arc.left);
                    vehicle.pose = {{next.x, next.y, start.z()}, rotation_from(next.yaw)};
                }
                find_obstacles(robot, touched_, wants_all);
                return touched_.empty();
            });
            if (share == 0) {
                standstill.begin(attempt(), touched_);
            } else {
                standstill.end();
            }
        }
        for (Contact contact : share == 0 ? standstill.obstacles() : std::span<const Contact>(touched_)) {
            contact.part = 0;  // no robot here has limbs
            world_state_.note_touch(vehicle, contact, time);
        }
        vehicle.unwrapped_yaw += share * arc.turn;
        return share;
    }

    double advance(std::size_t robot, const Arc& arc, double time) {
        const double length = length_of(arc) + std::abs(arc.turn) * world_state_.vehicles[robot].radius;
        return move_in_pieces(length, robots_[robot].longest_move, [&](double pieces) {
            return move_along(robot, {arc.distance / pieces, arc.turn / pieces, arc.left / pieces}, time);
        });
    }

    /// People give way by themselves, so only one who is jammed counts.
    bool stops_guided(const Contact& contact) const {
        constexpr double jammed = 0.02;  // m
        if (contact.other >= world_state_.person_id(0)) return contact.depth > jammed && contact.normal.z() > -0.5;
        return !world_state_.is_robot(contact.other) && world_state_.scenario().world.objects[contact.other].mass > 0;
    }

    /// Whether a guided object is clear of robots, loose objects and people. Leaves what it touches in `touched_`.
    bool is_clear(std::size_t body) {
        touched_.clear();
        collider_.look_at(body, {.people = people_});
        std::ranges::copy_if(collider_.hull_contacts(), std::back_inserter(touched_),
                             [&](const Contact& contact) { return stops_guided(contact); });
        for (const std::size_t neighbour : neighbours_.of(body)) {
            if (neighbour < world_state_.objects.size()) continue;
            find_obstacles(neighbour - world_state_.objects.size(), obstacles_);
            for (Contact& contact : obstacles_) {
                if (std::exchange(contact.other, world_state_.body(neighbour).id) == world_state_.objects[body].id)
                    touched_.push_back(contact);
            }
        }
        return touched_.empty();
    }

    void guide(std::size_t body, double time) {
        MovingBody& object = world_state_.objects[body];
        const double longest = neighbours_.of(body).empty() && people_.empty() ? infinity : 0.01;  // m
        double reached = time;
        const double share = move_in_pieces(object.reach, longest, [&](double pieces) {
            const double start = std::exchange(reached, reached + step_ / pieces);
            return move_until_blocked([&](double part, bool /*wants_all*/) {
                object.pose.position = *world_state_.guided_position(object, start + part * step_ / pieces);
                return is_clear(body);
            });
        });
        object.delay((1 - share) * step_);
    }

    WorldState& world_state_;
    const Neighbours& neighbours_;
    double step_;
    Collider collider_;
    std::vector<KinematicRobot>& robots_;
    const Pedestrians* crowd_;
    Standstill::Attempt attempt_;
    std::vector<double> tyre_travel_;
    std::vector<PersonBody> people_;
    std::vector<Contact> obstacles_;
    std::vector<Contact> touched_;
    std::vector<Contact> touched_at_end_;
};

class KinematicEngine final : public Engine {
public:
    KinematicEngine(WorldState& world_state, const Pedestrians* people, ThreadGroup& threads)
        : world_state_(world_state), threads_(threads), neighbours_(world_state) {
        for (Vehicle& vehicle : world_state.vehicles) {
            const auto length = [&](const Bounds& box) {
                return vehicle.chassis.drive->moves_sideways() ? box.sizes().head<2>().minCoeff() : box.sizes().x();
            };
            double shortest = length(vehicle.extent);
            for (const PlacedShape& part : vehicle.hull) {
                shortest = std::min(shortest, length(part.bounds()));
            }
            robots_.push_back({shortest});
            const DriveSpec& spec = vehicle.chassis.drive->spec;
            const double fastest_point = spec.max_speed + spec.max_turn_rate * vehicle.extent.diagonal().norm();
            vehicle.reach = fastest_point * world_state.scenario().step;
        }
        for (std::size_t slot = 0; slot < threads.size(); ++slot) {
            steppers_.emplace_back(world_state, neighbours_, robots_, people);
        }
    }

    void step(double time) override {
        for (MovingBody& object : world_state_.objects) {
            const std::optional<Vec3> next = world_state_.guided_position(object, time + world_state_.scenario().step);
            object.reach = next ? (*next - object.pose.position).norm() : 0;
        }
        neighbours_.find();
        threads_.for_each(neighbours_.group_count(), [this, time](std::size_t group, std::size_t slot) {
            neighbours_.prefetch_after(group);
            steppers_[slot].take_step(neighbours_.group(group), time);
        });
    }

private:
    WorldState& world_state_;
    ThreadGroup& threads_;
    Neighbours neighbours_;
    std::vector<KinematicRobot> robots_;      ///< one for each robot
    std::vector<KinematicStepper> steppers_;  ///< one for each thread
};

}  // namespace

void place_for_kinematic(WorldState& world_state) {
    for (std::size_t i = 0; i < world_state.vehicles.size(); ++i) {
        Vehicle& vehicle = world_state.vehicles[i];
        if (!vehicle.limbs.empty() || vehicle.is_fixed())
            world_state.scenario().engine.fail(
                world_state.name_of(vehicle.id) +
                " has `links` or is `fixed`; use the engine ode. To hold the joints of a "
                "wheeled URDF still, write urdf: {file: FILE, joints: fixed}");
        vehicle.pose.rotation = rotation_from(vehicle.pose.yaw());
        stand_on_floor(vehicle, world_state.scenario().robots[i].height_given, false, world_state);
        vehicle.unwrapped_yaw = vehicle.pose.yaw();
    }
    check_room(world_state);
}

std::unique_ptr<Engine> make_kinematic_engine(WorldState& world_state, Pedestrians* people, ThreadGroup& threads) {
    return std::make_unique<KinematicEngine>(world_state, people, threads);
}

}  // namespace simrob::host
