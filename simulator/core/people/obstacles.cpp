#include "core/people/obstacles.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/geometry/box_cover.hpp"
#include "core/geometry/rigid_mesh.hpp"

namespace simrob::host {
namespace {

constexpr double foresight = 2.5;  // s

/// 0 if nothing comes near, and more the nearer and sooner something does.
double danger_of(const Pedestrian& self, const Vec2& velocity, const Evasion& evasion,
                 std::span<const Obstacle> obstacles) {
    constexpr int instants = 10;
    const double way_left = evasion.way_left;
    const double time_left = way_left < velocity.norm() * foresight ? way_left / velocity.norm() : foresight;
    double danger = 0;
    for (const Obstacle& thing : obstacles) {
        const double berth = (thing.is_robot ? 0.3 * evasion.wariness : 0.1) + 0.2 * thing.velocity.norm();
        for (int i = 1; i <= instants && !thing.is_door; ++i) {
            const double time = foresight * i / instants;
            const double gap =
                thing.gap_to(self.position + velocity * std::min(time, time_left), time).distance - self.radius;
            danger = std::max(danger, std::min(1 - gap / berth, 2.0) / (0.5 + time));
        }
    }
    return danger;
}

bool runs_into(const Wall& wall, const Vec2& from, const Vec2& move) {
    const Vec2 side = wall.to - wall.from;
    const double share = cross(wall.from - from, side) / cross(move, side);
    const double along_wall = cross(wall.from - from, move) / cross(move, side);
    return share > 0 && share < 1 && along_wall >= 0 && along_wall <= 1;
}

}  // namespace

void Obstacle::follow(const Pose& pose) {
    const Pose level{pose.position, rotation_from(pose.yaw())};
    const Bounds box = transformed(piece, level.relative(pose));
    const Vec2 next = level.to_parent(box.center()).head<2>();
    constexpr double fastest = 100;  // m/s; what is faster has been put somewhere else
    velocity = (next - centre) / decision_period;
    if (velocity.norm() > fastest) velocity.setZero();
    centre = next;
    axis = level.rotation.col(0).head<2>();
    half_size = box.sizes().head<2>() / 2;
    bottom = level.position.z() + box.min().z();
    top = level.position.z() + box.max().z();
}

bool Obstacle::is_level_with(const Vec3& feet, double height) const {
    constexpr double step_height = 0.1;  // m
    constexpr double on_top = 0.03;      // m; what lies on their head is not in their way
    return bottom < feet.z() + height - on_top && top > feet.z() + (is_robot ? 0 : step_height);
}

double Obstacle::reach() const {
    constexpr double brisk_walk = 1.5;  // m/s
    return half_size.norm() + foresight * (velocity.norm() + brisk_walk);
}

Obstacle::Gap Obstacle::gap_to(const Vec2& point, double time) const {
    const Vec2 offset = point - centre - velocity * time;
    const Vec2 local(offset.dot(axis), cross(axis, offset));
    const Vec2 beyond = local.cwiseAbs() - half_size;
    const bool is_inside = beyond.maxCoeff() <= 0;
    Vec2 way = is_inside ? Vec2::Unit(beyond.x() > beyond.y() ? 0 : 1) : Vec2(beyond.cwiseMax(0).normalized());
    way = {std::copysign(way.x(), local.x()), std::copysign(way.y(), local.y())};
    return {is_inside ? beyond.maxCoeff() : beyond.cwiseMax(0).norm(),
            axis * way.x() + Vec2(-axis.y(), axis.x()) * way.y()};
}

bool Obstacle::hides(const Vec3& from, const Vec3& to) const {
    const auto local = [&](const Vec3& point) {
        const Vec2 offset = point.head<2>() - centre;
        return Eigen::Array3d(offset.dot(axis), cross(axis, offset), point.z() - (top + bottom) / 2);
    };
    const Eigen::Array3d half(half_size.x(), half_size.y(), (top - bottom) / 2);
    const Eigen::Array3d start = local(from);
    const Eigen::Array3d way = local(to) - start + 1e-12;
    const Eigen::Array3d one_side = (-half - start) / way;
    const Eigen::Array3d other_side = (half - start) / way;
    return std::max(one_side.min(other_side).maxCoeff(), 0.0) <= std::min(one_side.max(other_side).minCoeff(), 1.0);
}

std::vector<Obstacle> list_obstacles(const WorldState& world_state) {
    constexpr double finest_detail = 0.15;  // m
    std::map<const RigidMesh*, std::vector<Bounds>> covers;
    std::set<std::string> in_traffic;
    for (const VehicleScript& vehicle : world_state.scenario().script->roads.vehicles) {
        in_traffic.insert(vehicle.object);
    }
    std::vector<Obstacle> obstacles;
    for (std::size_t index = 0; index < world_state.body_count(); ++index) {
        const MovingBody& body = world_state.body(index);
        const bool is_robot = world_state.is_robot(body.id);
        const bool is_traffic = !is_robot && in_traffic.contains(world_state.object_of(body).name);
        const auto add = [&](const Bounds& piece) {
            Obstacle& thing = obstacles.emplace_back(Obstacle{.body = index,
                                                              .piece = piece,
                                                              .is_robot = is_robot,
                                                              .is_guided = !is_robot && body.mass.mass == infinity,
                                                              .is_traffic = is_traffic,
                                                              .is_door = body.glide && !is_traffic});
            thing.follow(body.pose);
            thing.velocity.setZero();
        };
        if (is_robot || is_traffic || !body.hull.front().mesh) {
            add(body.extent);
            continue;
        }
        const HullPart& part = body.hull.front();
        std::vector<Bounds>& cover = covers[part.mesh.get()];
        if (cover.empty()) cover = cover_with_boxes(part.mesh->facets(), finest_detail);
        for (const Bounds& box : cover) {
            add(transformed(box, part.pose));
        }
    }
    return obstacles;
}

Vec2 evade(const Pedestrian& self, const Vec2& wanted, const Evasion& evasion, std::span<const Obstacle> obstacles,
           std::span<const Wall> walls) {
    const auto cost_of = [&](const Vec2& velocity) {
        constexpr double fear = 6;
        constexpr double habit = 0.3;  // against dithering
        const bool is_walled = std::ranges::any_of(
            walls, [&](const Wall& wall) { return runs_into(wall, self.position, velocity * 0.4); });
        return fear * danger_of(self, velocity, evasion, obstacles) + (velocity - wanted).norm() +
               habit * (velocity - self.velocity).norm() + (is_walled ? 1 : 0);
    };
    if (danger_of(self, wanted, evasion, obstacles) <= 0) return wanted;
    constexpr int directions = 18;
    const bool may_wait = evasion.is_resigned || std::ranges::any_of(obstacles, [](const Obstacle& thing) {
                              return thing.velocity.norm() > 0.2;
                          });
    const double speed = std::max(wanted.norm(), 0.6);
    Vec2 best = Vec2::Zero();
    double least = cost_of(best) + (may_wait ? 0 : 2 * speed);
    for (int i = 0; i < 2 * directions; ++i) {
        const double pace = i < directions ? speed : speed / 2;
        const Vec2 velocity = Eigen::Rotation2Dd(-2 * pi * i / directions) * self.heading * pace;
        const double cost = cost_of(velocity) + (may_wait ? 0 : 2 * (speed - pace));
        if (cost < least) std::tie(best, least) = std::pair(velocity, cost);
    }
    return best;
}

Vec2 hold_back(const Pedestrian& self, Vec2 move, std::span<const Obstacle> obstacles) {
    for (const Obstacle& thing : obstacles) {
        const auto [distance, outwards] = thing.gap_to(self.position, decision_period);
        const double room = distance - self.radius - (thing.is_robot ? 0.1 : 0);
        // They give way to a guided object, and step out of a loose one. All else has to push them in the engine.
        const bool gives_way = thing.is_guided || (!thing.is_robot && thing.gap_to(self.position).distance < 0);
        constexpr double stepping_aside = 1;  // m/s
        const double longest_retreat = (std::max(thing.velocity.dot(outwards), 0.0) + stepping_aside) * decision_period;
        const double most_inwards = std::max(room, gives_way ? -longest_retreat : 0);
        move += outwards * std::max(-move.dot(outwards) - most_inwards, 0.0);
    }
    return move;
}

}  // namespace simrob::host
