// The textbook equations on flat ground: no mass, no slip and no rate limits. A robot stops where it touches something,
// and so does a guided object that touches anything loose.
#include <algorithm>

#include "physics/collider.hpp"
#include "physics/engine.hpp"
#include "physics/placement.hpp"
#include "physics/standstill.hpp"

namespace simrob {
namespace {

/// What the engine keeps of a robot between steps.
struct Journey {
    double yaw = 0;           ///< not wrapped
    double longest_move = 0;  ///< in one go, lest a part of it skip over a thin wall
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

    void take_step(Neighbours::Movers group, double time) {
        gather_people(arena_, group, people_);
        for (const std::size_t mover : group) {
            if (mover >= arena_.props.size()) {
                drive(mover - arena_.props.size(), time);
            } else if (arena_.props[mover].mass.mass == infinity) {
                guide(mover, time);
            }
        }
    }

private:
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

        vehicle.distance += share * std::abs(arc.distance);
        vehicle.speed = share * arc.distance / step_;
        vehicle.turn_rate = share * arc.turn / step_;
        for (WheelState& wheel : vehicle.wheels) {
            wheel.spin *= share;
            wheel.angle += wheel.spin * step_;
        }
    }

    /// All that a robot touches where it now is, apart from the floor under its wheels.
    void find_obstacles(std::size_t robot, std::vector<Contact>& found) {
        const Vehicle& vehicle = arena_.vehicles[robot];
        found.clear();
        collider_.look_at(arena_.props.size() + robot, {.people = people_});
        constexpr double flush = 1e-6;  // m
        if (collider_.is_clear_above(vehicle.pose.position.z() + flush)) return;
        std::ranges::copy(collider_.hull_contacts(), std::back_inserter(found));
        for (std::size_t wheel = 0; wheel < vehicle.wheels.size(); ++wheel) {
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

    /// Goes as far as it can, and returns that share of the way. `try_move(share)` goes there, returns whether all is
    /// free, and leaves what is touched in `touched_`.
    double move_until_blocked(const auto& try_move) {
        if (try_move(1)) return 1;
        touched_at_end_.swap(touched_);
        const bool was_free = try_move(0);
        double share = 1;
        if (was_free) {
            constexpr int halvings = 10;
            double free = 0;
            for (int i = 0; i < halvings; ++i) {
                const double middle = (free + share) / 2;
                (try_move(middle) ? free : share) = middle;
            }
        } else if (presses_deeper(touched_, touched_at_end_)) {
            share = 0;
        }
        if (share > 0) try_move(share);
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
        Vehicle& vehicle = arena_.vehicles[robot];
        Journey& journey = journeys_[robot];
        Standstill& standstill = journey.standstill;
        const auto attempt = [&]() -> const Standstill::Attempt& {
            attempt_.describe(arena_, neighbours_, arena_.props.size() + robot, people_, journey.yaw, arc);
            return attempt_;
        };
        double share = 0;
        if (!standstill.holds() || !standstill.foretells(attempt())) {
            share = move_until_blocked([&, start = vehicle.pose.position](double part) {
                const PlanarPose next =
                    PlanarPose{start.x(), start.y(), journey.yaw}.after_arc(part * arc.distance, part * arc.turn);
                vehicle.pose = {{next.x, next.y, start.z()}, rotation_from(next.yaw)};
                find_obstacles(robot, touched_);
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
            arena_.note_touch(vehicle, contact, time);
        }
        journey.yaw += share * arc.turn;
        return share;
    }

    double advance(std::size_t robot, const Arc& arc, double time) {
        const double length = std::abs(arc.distance) + std::abs(arc.turn) * arena_.vehicles[robot].radius;
        return move_in_pieces(length, journeys_[robot].longest_move, [&](double pieces) {
            return move_along(robot, {arc.distance / pieces, arc.turn / pieces}, time);
        });
    }

    /// People give way by themselves, so only one who is jammed counts.
    bool stops_guided(const Contact& contact) const {
        constexpr double jammed = 0.02;  // m
        if (contact.other >= arena_.person_id(0)) return contact.depth > jammed && contact.normal.z() > -0.5;
        return !arena_.is_robot(contact.other) && arena_.scenario.world.objects[contact.other].mass > 0;
    }

    /// Whether a guided object is clear of robots, loose objects and people. Leaves what it touches in `touched_`.
    bool is_clear(std::size_t mover) {
        touched_.clear();
        collider_.look_at(mover, {.people = people_});
        std::ranges::copy_if(collider_.hull_contacts(), std::back_inserter(touched_),
                             [&](const Contact& contact) { return stops_guided(contact); });
        for (const std::size_t neighbour : neighbours_.of(mover)) {
            if (neighbour < arena_.props.size()) continue;
            find_obstacles(neighbour - arena_.props.size(), obstacles_);
            for (Contact& contact : obstacles_) {
                if (std::exchange(contact.other, arena_.movers[neighbour]->id) == arena_.props[mover].id)
                    touched_.push_back(contact);
            }
        }
        return touched_.empty();
    }

    void guide(std::size_t mover, double time) {
        Mover& prop = arena_.props[mover];
        const double longest = neighbours_.of(mover).empty() && people_.empty() ? infinity : 0.01;  // m
        double reached = time;
        const double share = move_in_pieces(prop.reach, longest, [&](double pieces) {
            const double start = std::exchange(reached, reached + step_ / pieces);
            return move_until_blocked([&](double part) {
                prop.pose.position = *arena_.guided_position(prop, start + part * step_ / pieces);
                return is_clear(mover);
            });
        });
        prop.delay((1 - share) * step_);
    }

    Arena& arena_;
    const Neighbours& neighbours_;
    double step_;
    Collider collider_;
    std::vector<Journey>& journeys_;
    Standstill::Attempt attempt_;
    std::vector<double> tyre_travel_;
    std::vector<PersonBody> people_;
    std::vector<Contact> obstacles_;
    std::vector<Contact> touched_;
    std::vector<Contact> touched_at_end_;
};

class KinematicEngine final : public Engine {
public:
    KinematicEngine(Arena& arena, ThreadTeam& team) : arena_(arena), team_(team), neighbours_(arena) {
        for (Vehicle& vehicle : arena.vehicles) {
            double shortest = vehicle.extent.sizes().x();
            for (const PlacedShape& part : vehicle.hull) {
                shortest = std::min(shortest, part.bounds().sizes().x());
            }
            journeys_.push_back({vehicle.pose.yaw(), shortest});
            const DriveSpec& spec = vehicle.chassis.drive->spec;
            const double fastest_point = spec.max_speed + spec.max_turn_rate * vehicle.extent.diagonal().norm();
            vehicle.reach = fastest_point * arena.scenario.step;
        }
        for (std::size_t member = 0; member < team.size(); ++member) {
            chauffeurs_.emplace_back(arena, neighbours_, journeys_);
        }
    }

    void step(double time) override {
        for (Mover& prop : arena_.props) {
            const std::optional<Vec3> next = arena_.guided_position(prop, time + arena_.scenario.step);
            prop.reach = next ? (*next - prop.pose.position).norm() : 0;
        }
        neighbours_.find();
        team_.share(neighbours_.group_count(), [this, time](std::size_t group, std::size_t member) {
            chauffeurs_[member].take_step(neighbours_.group(group), time);
        });
    }

private:
    Arena& arena_;
    ThreadTeam& team_;
    Neighbours neighbours_;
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
            stand_on_floor(vehicle, arena.scenario.robots[i].height_given, false, arena);
        }
        check_room(arena);
    }
    return std::make_unique<KinematicEngine>(arena, team);
}

}  // namespace simrob
