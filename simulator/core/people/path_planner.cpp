#include "core/people/path_planner.hpp"

#include <algorithm>

namespace simrob::host {
namespace {

constexpr double arrival_distance = 0.05;  // m

double degree_of(const Criteria& criteria, const std::string& name) {
    const auto found = criteria.find(name);
    return found != criteria.end() ? found->second : 0;
}

}  // namespace

PathPlanner::PathPlanner(const Scenario& scenario, Walkable& surface, const PlaceAccess& access, Crowd& crowd)
    : script_(*scenario.script),
      places_(scenario.world.population.places),
      surface_(surface),
      access_(access),
      crowd_(crowd) {
    for (std::size_t i = 0; i <= script_.profiles.size(); ++i) {
        const Criteria aversions = i > 0 ? script_.profiles[i - 1].aversions : Criteria();
        RouteCosts& preference = route_costs_.emplace_back(RouteCosts{.of_crowds = degree_of(aversions, "crowded")});
        for (const PlaceScript& place : script_.places) {
            double& cost = preference.costs.emplace_back(place.cost);
            for (const auto& [criterion, aversion] : aversions) {
                cost += aversion * degree_of(place.criteria, criterion);
            }
        }
    }
    std::ranges::transform(places_, std::back_inserter(areas_), &Place::area);
}

void PathPlanner::weigh_places(std::size_t person) {
    constexpr double last_resort = 1000;
    const std::optional<std::size_t> profile = script_.people[person].profile;
    const RouteCosts& preference = route_costs_[profile ? *profile + 1 : 0];
    for (PlaceId place = 0; place < places_.size(); ++place) {
        const double density = access_.states()[place].occupants / areas_[place];
        const bool is_barred = access_.barrier(crowd_[person].place, place, false) != no_place;
        surface_.set_cost(place, is_barred ? last_resort : preference.costs[place] + preference.of_crowds * density);
    }
}

bool PathPlanner::send_to(std::size_t person, const Spot& spot, double within) {
    weigh_places(person);
    return crowd_.send(person, spot, within);
}

bool PathPlanner::send_to(std::size_t person, const Vec3& point, double tolerance) {
    const std::optional<Spot> spot = surface_.locate(point, crowd_[person].user, tolerance);
    return spot && send_to(person, *spot, arrival_distance);
}

/// From other people and from the place's edge, where its doors are.
double PathPlanner::elbow_room_at(const Spot& spot, PlaceId place) const {
    constexpr double plenty = 1;  // m
    const Vec2 point = spot.position.head<2>();
    double room = plenty;
    crowd_.grid().around(point, plenty,
                         [&](const Pedestrian& one) { room = std::min(room, (one.position - point).norm()); });
    return places_[place].surrounds(point, 0.7) ? room : room / 4;
}

bool PathPlanner::send_to(std::size_t person, PlaceId place, RandomStream& chance) {
    constexpr int tries = 5;
    const Walker& walker = crowd_[person];
    const std::uint32_t region = surface_.region_of(walker.spot.polygon, walker.user);
    std::optional<Spot> best;
    double most_room = -1;
    for (int i = 0; i < tries && most_room < 1; ++i) {
        const std::optional<Spot> spot = surface_.random_spot(place, region, walker.user, chance);
        if (const double room = spot ? elbow_room_at(*spot, place) : -1; room > most_room)
            std::tie(best, most_room) = std::pair(spot, room);
    }
    return best && send_to(person, *best, arrival_distance);
}

void PathPlanner::find_new_way(std::size_t person) {
    weigh_places(person);
    crowd_.find_new_way(person);
}

double PathPlanner::time_to(std::size_t person, const Vec3& point) {
    const Walker& walker = crowd_[person];
    const std::optional<Spot> spot = surface_.locate(point, walker.user, point_tolerance);
    weigh_places(person);
    PathCorridor way;
    if (!spot || !way.find(surface_, walker.spot, *spot, walker.user)) return infinity;
    return way.length(surface_, walker.spot) / walker.free_speed;
}

}  // namespace simrob::host
