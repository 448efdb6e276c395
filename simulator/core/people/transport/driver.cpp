#include "core/people/transport/driver.hpp"

#include <algorithm>

namespace simrob::host {

double RoadAhead::horizon() const {
    constexpr double least = 30;  // m
    return least + driver_.speed * (2 + driver_.speed / (2 * gentle_braking));
}

double RoadAhead::end() const {
    double sum = -driver_.along;
    for (const std::size_t lane : driver_.lanes) {
        sum += roads_.lanes[lane].length;
    }
    return sum;
}

std::pair<const Lane*, double> RoadAhead::locate(double ahead) const {
    double along = driver_.along + ahead;
    std::size_t i = 0;
    for (; i + 1 < driver_.lanes.size() && along > roads_.lanes[driver_.lanes[i]].length; ++i) {
        along -= roads_.lanes[driver_.lanes[i]].length;
    }
    return {&roads_.lanes[driver_.lanes[i]], along};
}

Vec3 RoadAhead::point_at(double ahead) const {
    const auto [lane, along] = locate(ahead);
    return lane->point_at(along);
}

double RoadAhead::speed_limit() const {
    double limit = vehicle_.top_speed;
    for (int metres = -static_cast<int>(vehicle_.size.x()); metres < horizon(); ++metres) {
        const auto [lane, along] = locate(metres);
        limit = std::min(limit, std::sqrt(std::pow(lane->limit_at(along), 2) + gentle_braking * std::max(metres, 0)));
    }
    return limit;
}

std::vector<MarkAhead> RoadAhead::marks() const {
    std::vector<MarkAhead> found;
    double start = -driver_.along;
    for (const std::size_t lane : driver_.lanes) {
        for (const LaneMark& mark : roads_.lanes[lane].marks) {
            if (start + mark.to > -vehicle_.size.x() && start + mark.from < horizon())
                found.push_back({mark.kind, mark.index, start + mark.from, start + mark.to});
        }
        start += roads_.lanes[lane].length;
    }
    return found;
}

/// Both axles are on the lane.
Pose RoadAhead::pose() const {
    const Vec3 front = point_at(-0.2 * vehicle_.size.x());
    const Vec3 rear = point_at(-0.8 * vehicle_.size.x());
    const Vec3 axis = front - rear;
    return {(front + rear) / 2,
            rotation_from(std::atan2(axis.y(), axis.x()), -std::atan2(axis.z(), axis.head<2>().norm()))};
}

void update_lanes(const RoadScript& roads, const VehicleScript& vehicle, Driver& driver) {
    while (driver.lanes.size() > 1 && driver.along - vehicle.size.x() > roads.lanes[driver.lanes.front()].length) {
        driver.along -= roads.lanes[driver.lanes.front()].length;
        driver.lanes.erase(driver.lanes.begin());
    }
    for (const RoadAhead road(roads, vehicle, driver); road.end() < road.horizon();) {
        const std::vector<std::size_t>& next = roads.lanes[driver.lanes.back()].next;
        if (next.empty()) return;
        if (vehicle.route.empty()) {
            driver.lanes.push_back(next[driver.chance() % next.size()]);
        } else {
            driver.route_index = (driver.route_index + 1) % vehicle.route.size();
            driver.lanes.push_back(vehicle.route[driver.route_index]);
        }
    }
}

double acceleration_behind(const Leader& leader, const VehicleScript& vehicle, double speed, double wanted_speed) {
    const double closing = speed * (speed - leader.speed) / (2 * std::sqrt(vehicle.acceleration * gentle_braking));
    const double wanted_gap = leader.standoff + std::max(speed * vehicle.time_gap + closing, 0.0);
    const double pressure = std::pow(wanted_gap / std::max(leader.gap, 0.01), 2);
    return std::max(vehicle.acceleration * (1 - std::pow(speed / wanted_speed, 4) - pressure), -hardest_braking);
}

}  // namespace simrob::host
