// The textbook equations on flat ground: no mass, no slip and no rate limits. A robot stops where it touches something.
#include <algorithm>

#include "physics/collider.hpp"
#include "physics/engine.hpp"
#include "physics/placement.hpp"

namespace simrob {
namespace {

class KinematicEngine final : public Engine {
public:
    explicit KinematicEngine(Arena& arena) : arena_(arena), step_(arena.scenario.step), collider_(arena) {
        for (const Vehicle& vehicle : arena.vehicles) {
            yaws_.push_back(vehicle.pose.yaw());
            const DriveSpec& spec = vehicle.chassis.drive->spec;
            const double fastest_point = spec.max_speed + spec.max_turn_rate * vehicle.extent.diagonal().norm();
            longest_move_ = std::max(longest_move_, fastest_point * step_);
        }
    }

    void step(double time) override {
        for (Mover& prop : arena_.props) {
            if (const auto& path = arena_.object_of(prop).path) prop.pose.position = path->position_at(time + step_);
        }
        collider_.find_neighbours(2 * longest_move_);
        for (std::size_t robot = 0; robot < arena_.vehicles.size(); ++robot) {
            drive(robot, time);
        }
    }

private:
    /// All that a robot touches where it now is, apart from the floor under its wheels.
    std::vector<Contact> obstacles(std::size_t robot) {
        const Vehicle& vehicle = arena_.vehicles[robot];
        const std::size_t mover = arena_.props.size() + robot;
        const std::span<const Contact> hull = collider_.hull_contacts(mover, Collider::Pairs::to_both);
        std::vector<Contact> found(hull.begin(), hull.end());
        for (std::size_t wheel = 0; wheel < vehicle.wheels.size(); ++wheel) {
            for (const Contact& contact : collider_.tyre_contacts(mover, wheel, 0, Collider::Pairs::to_both)) {
                if (is_obstacle(vehicle, contact)) found.push_back(contact);
            }
        }
        return found;
    }

    static bool presses_deeper(const std::vector<Contact>& before, const std::vector<Contact>& after) {
        return std::ranges::any_of(after, [&](const Contact& now) {
            return std::ranges::none_of(before, [&](const Contact& then) {
                return then.other == now.other && now.depth <= then.depth + 1e-12;
            });
        });
    }

    /// Puts a robot `share` of the way along an arc from `start`, and returns what it touches there.
    std::vector<Contact> try_move(std::size_t robot, const Pose& start, const Arc& arc, double share) {
        const PlanarPose next = PlanarPose{start.position.x(), start.position.y(), yaws_[robot]}.after_arc(
            share * arc.distance, share * arc.turn);
        arena_.vehicles[robot].pose = {{next.x, next.y, start.position.z()}, rotation_from(next.yaw)};
        return obstacles(robot);
    }

    /// Moves a robot as far along an arc as it can go, and returns that share of it.
    double advance(std::size_t robot, const Arc& arc, double time) {
        Vehicle& vehicle = arena_.vehicles[robot];
        const Pose start = vehicle.pose;
        std::vector<Contact> touched = try_move(robot, start, arc, 1);
        if (touched.empty()) return 1;

        const std::vector<Contact> before = try_move(robot, start, arc, 0);
        double share = 1;
        if (presses_deeper(before, touched)) {
            constexpr int halvings = 10;
            double free = 0;
            for (int i = 0; i < halvings && before.empty(); ++i) {
                const double middle = (free + share) / 2;
                (try_move(robot, start, arc, middle).empty() ? free : share) = middle;
            }
            if (!before.empty()) share = 0;
        }
        for (const Contact& contact : try_move(robot, start, arc, share)) {
            arena_.note_touch(vehicle, contact, time);
        }
        return share;
    }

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

        yaws_[robot] += share * arc.turn;
        vehicle.distance += share * std::abs(arc.distance);
        vehicle.speed = share * arc.distance / step_;
        vehicle.turn_rate = share * arc.turn / step_;
        for (WheelState& wheel : vehicle.wheels) {
            wheel.spin *= share;
            wheel.angle += wheel.spin * step_;
        }
    }

    Arena& arena_;
    double step_;
    Collider collider_;
    double longest_move_ = 0;
    std::vector<double> yaws_;
    std::vector<double> tyre_travel_;
};

}  // namespace

std::unique_ptr<Engine> make_kinematic_engine(Arena& arena, EngineStart start) {
    if (start == EngineStart::new_run) {
        for (std::size_t i = 0; i < arena.vehicles.size(); ++i) {
            Vehicle& vehicle = arena.vehicles[i];
            vehicle.pose.rotation = rotation_from(vehicle.pose.yaw());
            stand_on_scenery(vehicle, arena.scenario.robots[i].height_given, false, arena.scenery);
        }
        check_room(arena);
    }
    return std::make_unique<KinematicEngine>(arena);
}

}  // namespace simrob
