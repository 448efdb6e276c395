#include "actors/traffic.hpp"

#include <algorithm>

namespace simrob {
namespace {

constexpr double foresight = 2.5;  // s

/// 0 if nothing comes near, and more the nearer and sooner something does.
double danger_of(const Pedestrian& self, const Vec2& velocity, std::span<const Traffic> traffic) {
    constexpr int instants = 10;
    double danger = 0;
    for (const Traffic& thing : traffic) {
        const double berth = (thing.is_robot ? 0.3 : 0.1) + 0.2 * thing.velocity.norm();
        for (int i = 1; i <= instants && !thing.is_door; ++i) {
            const double time = foresight * i / instants;
            const double gap = thing.gap_to(self.position + velocity * time, time).distance - self.radius;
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

void Traffic::follow(const Mover& mover, bool is_new) {
    const Pose level{mover.pose.position, rotation_from(mover.pose.yaw())};
    const Bounds box = transformed(mover.extent, level.relative(mover.pose));
    const Vec2 next = level.to_parent(box.center()).head<2>();
    velocity = is_new ? Vec2::Zero() : Vec2((next - centre) / decision_period);
    centre = next;
    axis = level.rotation.col(0).head<2>();
    half_size = box.sizes().head<2>() / 2;
    bottom = level.position.z() + box.min().z();
    top = level.position.z() + box.max().z();
}

double Traffic::reach() const {
    constexpr double brisk_walk = 1.5;  // m/s
    return half_size.norm() + foresight * (velocity.norm() + brisk_walk);
}

Traffic::Gap Traffic::gap_to(const Vec2& point, double time) const {
    const Vec2 offset = point - centre - velocity * time;
    const Vec2 local(offset.dot(axis), cross(axis, offset));
    const Vec2 beyond = local.cwiseAbs() - half_size;
    const bool is_inside = beyond.maxCoeff() <= 0;
    Vec2 way = is_inside ? Vec2::Unit(beyond.x() > beyond.y() ? 0 : 1) : Vec2(beyond.cwiseMax(0).normalized());
    way = {std::copysign(way.x(), local.x()), std::copysign(way.y(), local.y())};
    return {is_inside ? beyond.maxCoeff() : beyond.cwiseMax(0).norm(),
            axis * way.x() + Vec2(-axis.y(), axis.x()) * way.y()};
}

Vec2 evade(const Pedestrian& self, const Vec2& wanted, std::span<const Traffic> traffic, std::span<const Wall> walls,
           bool is_resigned) {
    const auto cost_of = [&](const Vec2& velocity) {
        constexpr double fear = 6;
        constexpr double habit = 0.3;  // against dithering
        const bool is_walled = std::ranges::any_of(
            walls, [&](const Wall& wall) { return runs_into(wall, self.position, velocity * 0.4); });
        return fear * danger_of(self, velocity, traffic) + (velocity - wanted).norm() +
               habit * (velocity - self.velocity).norm() + (is_walled ? 1 : 0);
    };
    if (danger_of(self, wanted, traffic) <= 0) return wanted;
    constexpr int directions = 18;
    const bool may_wait =
        is_resigned || std::ranges::any_of(traffic, [](const Traffic& thing) { return thing.velocity.norm() > 0.2; });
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

Vec2 hold_back(const Pedestrian& self, Vec2 move, std::span<const Traffic> traffic) {
    for (const Traffic& thing : traffic) {
        const auto [distance, outwards] = thing.gap_to(self.position, decision_period);
        const double room = distance - self.radius - (thing.is_robot ? 0.1 : 0);
        // They give way to a guided object, and step out of a loose one. All else has to push them in the engine.
        const bool gives_way = thing.is_guided || (!thing.is_robot && distance < 0);
        const double most_inwards = gives_way ? room : std::max(room, 0.0);
        move += outwards * std::max(-move.dot(outwards) - most_inwards, 0.0);
    }
    return move;
}

}  // namespace simrob
