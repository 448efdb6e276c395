#include "route_planner.hpp"

#include <simrob/navigation/a_star.hpp>
#include <simrob/navigation/car_planner.hpp>

namespace navigate {

RoutePlanner::RoutePlanner(const Footprint& body, const LiveMap& map, bool has_walls, Vec goal, double within)
    : body_(body), toll_(body), map_(map), goal_(goal), within_(within) {
    if (has_walls) guide_ = costs_to(spot_for_goal(map.walls()).value_or(goal), map.walls(), toll_);
}

std::optional<Vec> RoutePlanner::spot_for_goal(const DistanceField& clearance) const {
    if (clearance.at(goal_, 0) > toll_.tight) return goal_;
    std::optional<Vec> best;
    double least = HUGE_VAL;
    clearance.around(goal_, within_, [&](Cell cell) {
        const double distance = (clearance.centre_of(cell) - goal_).norm();
        const double cost = distance + 2 * std::max(toll_.tight - clearance[cell], 0.0);
        if (distance > 0.85 * within_ || clearance[cell] < toll_.least || cost >= least) return;
        best = clearance.centre_of(cell);
        least = cost;
    });
    return best;
}

std::vector<Leg> RoutePlanner::plan(const Pose& pose, double speed) const {
    const DistanceField& clearance = map_.clearance();
    const std::optional<Vec> spot = spot_for_goal(clearance);
    if (!spot) return {};
    if (!body_.is_car()) {
        const Path path = smoothed(find_way(pose.at, *spot, clearance, toll_, guide_), clearance, toll_);
        return path.is_empty() ? std::vector<Leg>() : std::vector{Leg{path}};
    }
    // A car's search is dear, so its guide has to know of every obstacle.
    const bool is_guide_current = map_.marks().empty() && !guide_.values.empty();
    const Grid<float> current = is_guide_current ? Grid<float>() : costs_to(*spot, clearance, toll_);
    const int direction = speed > 0 ? 1 : speed < 0 ? -1 : 0;
    std::vector<Leg> legs;
    for (const double within : {0.3 * within_, 0.8 * within_}) {
        if (legs.empty())
            legs = find_car_way(pose, direction, *spot, within, body_, clearance, is_guide_current ? guide_ : current);
    }
    return legs;
}

std::vector<double> RoutePlanner::rooms_along(const std::vector<Leg>& plan) const {
    const DistanceField& clearance = map_.clearance();
    std::vector<double> rooms;
    for (const auto& [path, direction] : plan) {
        for (int step = 0; step * clearance.cell_size < path.length(); ++step) {
            const double place = step * clearance.cell_size;
            if (!body_.is_car()) {
                rooms.push_back(interpolate(clearance, path.at(place)) - body_.width() / 2);
                continue;
            }
            const Vec ahead = direction * (path.at(place + clearance.cell_size) - path.at(place - clearance.cell_size));
            rooms.push_back(room_around(body_, Pose(path.at(place), ahead.bearing()), clearance));
        }
    }
    return rooms;
}

double RoutePlanner::cost_of(const std::vector<Leg>& plan) const {
    double cost = 0;
    for (const double room : rooms_along(plan)) {
        cost += map_.clearance().cell_size * std::min(toll_.of(room + body_.width() / 2), 100.0);
    }
    for (const Leg& leg : plan) {
        cost += body_.turning_radius + (leg.direction < 0 ? leg.path.length() : 0);
    }
    return cost;
}

bool RoutePlanner::is_blocked(const std::vector<Leg>& plan) const {
    const std::vector<double> rooms = rooms_along(plan);
    return std::any_of(rooms.begin(), rooms.end(),
                       [&](double room) { return room < std::min(0.04 * body_.width(), rooms.front() - 1e-3); });
}

}  // namespace navigate
