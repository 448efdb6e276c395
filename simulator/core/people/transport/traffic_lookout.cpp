// What a driver sees ahead: other vehicles, robots, people, signals and crossings.
#include <algorithm>

#include "core/people/transport/traffic.hpp"

namespace simrob::host {
namespace {

constexpr double usual_standoff = 2;  // m
constexpr double side_room = 0.3;     // m; what is nearer to a vehicle's side is in its way

}  // namespace

Leader Traffic::vehicle_ahead(std::size_t vehicle) const {
    Leader nearest{.standoff = usual_standoff};
    double start = -drivers_[vehicle].along;
    for (const std::size_t lane : drivers_[vehicle].lanes) {
        for (const Occupant& other : occupants_[lane]) {
            const double gap = start + other.tail;
            const bool is_ahead = other.vehicle != vehicle && gap + roads_.vehicles[other.vehicle].size.x() > 0;
            if (is_ahead && gap < nearest.gap)
                nearest = {gap, drivers_[other.vehicle].speed, usual_standoff, other.vehicle};
        }
        start += roads_.lanes[lane].length;
    }
    return nearest;
}

Leader Traffic::obstacle_ahead(std::size_t vehicle) const {
    constexpr double step = 0.5;  // m
    const RoadAhead road = road_of(vehicle);
    const Vec3& size = roads_.vehicles[vehicle].size;
    const double half_width = size.y() / 2 + side_room;
    const Vec3 front = road.point_at(0);
    const Vec2 forwards = road.pose().rotation.col(0).head<2>();
    const double horizon = std::min(road.horizon(), road.end());
    Leader nearest;
    for (const Obstacle& thing : obstacles_) {
        if (thing.is_traffic || (thing.centre - front.head<2>()).norm() > horizon + thing.half_size.norm()) continue;
        const bool is_beside = (thing.centre - front.head<2>()).dot(forwards) + thing.half_size.norm() < 0;
        for (double ahead = 0; !is_beside && ahead < std::min(horizon, nearest.gap);) {
            const Vec3 point = road.point_at(ahead);
            const double room = thing.gap_to(point.head<2>()).distance - half_width;
            if (room < 0 && thing.is_level_with(point, size.z())) {
                const Vec2 direction = (road.point_at(ahead + step) - point).head<2>().normalized();
                nearest = {ahead, thing.velocity.dot(direction),
                           thing.is_robot ? roads_.room_for_robots : usual_standoff / 2};
            }
            ahead += std::max(room, step);
        }
    }
    return nearest;
}

Leader Traffic::person_ahead(std::size_t vehicle) const {
    if (crowd_ == nullptr) return {};
    const RoadAhead road = road_of(vehicle);
    const double half_width = roads_.vehicles[vehicle].size.y() / 2 + side_room;
    const double speed = drivers_[vehicle].speed;
    const int last = static_cast<int>(std::min(6 + speed * (1 + speed / (2 * gentle_braking)), road.end()));
    for (int metres = 1; metres <= last; ++metres) {
        const Vec3 point = road.point_at(metres);
        bool is_in_the_way = false;
        crowd_->grid().around(point.head<2>(), half_width + 1, [&](const Pedestrian& one) {
            is_in_the_way = is_in_the_way || ((one.position - point.head<2>()).norm() < half_width + one.radius &&
                                              std::abs(one.level - point.z()) < 1.5);
        });
        if (is_in_the_way) return {metres - 1.0, 0, 1};
    }
    return {};
}

bool Traffic::has_to_stop_at(const MarkAhead& signal, double speed, double time) const {
    using Meaning = RoadSign::Meaning;
    const std::optional<RoadSign>& light = lights_[signal.index];
    if (!light || signal.from < 0) return false;
    const Meaning shown =
        light->shown_at(time, world_state_.scenario().world.population, {.smart_objects = smart_objects_.states()});
    const double braking = shown == Meaning::amber ? 1.75 * gentle_braking : hardest_braking;
    return (shown == Meaning::red || shown == Meaning::amber) && signal.from >= speed * speed / (2 * braking);
}

/// Someone walks on it, or is about to.
bool Traffic::is_in_use(PlaceId crossing) const {
    constexpr double at_the_kerb = 2.5;  // m
    if (crowd_ == nullptr) return false;
    const Place& place = world_state_.scenario().world.population.places[crossing];
    const Eigen::AlignedBox2d box = place.bounds();
    const bool admits = access_.barrier(no_place, crossing) == no_place;
    const auto is_on_it = [&](dtPolyRef polygon) {
        return access_.is_within(crowd_->surface().place_at(polygon), crossing);
    };
    bool is_used = false;
    crowd_->grid().around(box.center(), box.sizes().maxCoeff() / 2 + at_the_kerb, [&](const Pedestrian& one) {
        const Walker& walker = (*crowd_)[one.person];
        if (is_used || !walker.is_under_way()) return;
        is_used = access_.is_within(walker.place, crossing) || (admits && place.contains(one.position, at_the_kerb) &&
                                                                std::ranges::any_of(walker.way.polygons(), is_on_it));
    });
    return is_used;
}

}  // namespace simrob::host
