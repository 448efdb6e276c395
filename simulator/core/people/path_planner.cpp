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

PathPlanner::PathPlanner(const Scenario& scenario, Walkable& surface, const PlaceAccess& access, Crowd& crowd,
                         const Cognition& cognition)
    : scenario_(scenario),
      script_(*scenario.script),
      places_(scenario.world.population.places),
      surface_(surface),
      access_(access),
      crowd_(crowd),
      cognition_(cognition) {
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

/// Those who are ahead of them fill the cabin some number of times. Nobody gives up their own place in a queue.
void PathPlanner::weigh_lifts(std::size_t person) {
    constexpr double round_trip = 30;  // m that they could walk meanwhile
    const std::optional<Leg>& own = crowd_[person].leg;
    std::vector<double> delays;
    for (std::size_t lift = 0; lift < script_.lifts.size(); ++lift) {
        const bool is_theirs = own && own->kind == Leg::Kind::lift && own->lift == lift;
        const std::size_t loads_ahead = is_theirs ? 0 : crowd_.users_of_lift(lift) / script_.lifts[lift].capacity;
        delays.push_back(round_trip * static_cast<double>(loads_ahead));
    }
    surface_.set_lift_delays(delays);
}

void PathPlanner::weigh_places(std::size_t person) {
    constexpr double last_resort = 1000;
    const std::optional<std::size_t> profile = script_.people[person].profile;
    const RouteCosts& preference = route_costs_[profile ? *profile + 1 : 0];
    weigh_lifts(person);
    const PlaceId here = crowd_[person].place;
    for (PlaceId place = 0; place < places_.size(); ++place) {
        const double density = access_.states()[place].occupants / areas_[place];
        const bool is_barred = cognition_.is_on()
                                   ? cognition_.believes_shut(person, place) && !access_.is_within(here, place)
                                   : access_.barrier(here, place, false) != no_place;
        surface_.set_cost(place, is_barred ? last_resort : preference.costs[place] + preference.of_crowds * density);
    }
}

bool PathPlanner::send_to(std::size_t person, const Spot& spot, double within, std::span<const dtPolyRef> blocked) {
    weigh_places(person);
    return crowd_.send(person, {spot, within}, blocked);
}

bool PathPlanner::send_along(std::size_t person, std::size_t leader) {
    const Walker& ahead = crowd_[leader];
    Journey journey = ahead.journey;
    journey.after = leader;
    journey.seat = {};
    if (ahead.mobility == Mobility::in_bus) journey.bus = ahead.leg;
    const auto way_to = [&](PlaceId stop) {
        return (places_[stop].bounds().center() - crowd_[person].spot.position.head<2>()).norm();
    };
    if (journey.bus && way_to(journey.bus->to) < way_to(journey.bus->from)) journey.bus.reset();  // they got off first
    weigh_places(person);
    return crowd_.send(person, journey);
}

/// The one that leaves the least to walk, as the crow flies, if that saves half of the way.
std::optional<Leg> PathPlanner::bus_towards(std::size_t person, const Vec2& goal) const {
    const Vec2 here = crowd_[person].spot.position.head<2>();
    std::optional<Leg> best;
    double least_walk = (goal - here).norm() / 2;
    for (const VehicleScript& bus : script_.roads.vehicles) {
        if (bus.stops.empty()) continue;
        const auto nearest_stop = [&](const Vec2& point) {
            const auto walk_to = [&](PlaceId stop) {
                return cognition_.knows(person, stop) ? (places_[stop].bounds().center() - point).norm() : infinity;
            };
            const PlaceId stop = std::ranges::min(bus.stops, {}, walk_to);
            return std::pair(stop, walk_to(stop));
        };
        const auto [from, before] = nearest_stop(here);
        const auto [to, after] = nearest_stop(goal);
        if (from == to || before + after >= least_walk) continue;
        least_walk = before + after;
        best = {Leg::Kind::bus, 0, from, to};
    }
    return best;
}

bool PathPlanner::travel_to(std::size_t person, const Spot& spot, const SeatId& seat) {
    Journey journey{.destination = spot, .within = arrival_distance, .seat = seat};
    if (script_.people[person].takes_bus && crowd_[person].mobility != Mobility::in_bus) {
        const std::optional<Leg> bus = bus_towards(person, spot.position.head<2>());
        if (const std::optional<Spot> stop = bus ? own_spot_in(person, bus->from) : std::nullopt)
            std::tie(journey.bus, journey.bus_stop) = std::pair(bus, *stop);
    }
    weigh_places(person);
    return crowd_.send(person, journey);
}

bool PathPlanner::send_to(std::size_t person, const Vec3& point, double tolerance) {
    const std::optional<Spot> spot = surface_.locate(point, crowd_[person].user, tolerance);
    return spot && travel_to(person, *spot);
}

std::optional<Spot> PathPlanner::own_spot_in(std::size_t person, PlaceId place) {
    const Walker& walker = crowd_[person];
    RandomStream chance(scenario_.seed, "spot/" + scenario_.world.population.people[person].name);
    return surface_.random_spot(place, surface_.region_of(walker.spot.polygon, walker.user), walker.user, chance);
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

/// They keep the seat that they have there. Otherwise they take a free one at random.
bool PathPlanner::send_to_seat(std::size_t person, PlaceId place, RandomStream& chance) {
    const std::vector<Seat>& seats = script_.places[place].seats;
    std::vector<SeatId> free;
    for (SeatId seat{place, 0}; seat.index < seats.size(); ++seat.index) {
        const std::optional<std::size_t> user = crowd_.user_of(seat);
        if (user == person) {
            free = {seat};
            break;
        }
        if (!user) free.push_back(seat);
    }
    if (free.empty()) return false;
    const SeatId seat = free[chance() % free.size()];
    const Walker& walker = crowd_[person];
    const std::optional<Spot> spot = surface_.locate(seats[seat.index].feet, walker.user, seat_tolerance);
    return spot &&
           surface_.region_of(spot->polygon, walker.user) == surface_.region_of(walker.spot.polygon, walker.user) &&
           travel_to(person, *spot, seat);
}

bool PathPlanner::send_to(std::size_t person, PlaceId place, RandomStream& chance) {
    constexpr int tries = 5;
    if (send_to_seat(person, place, chance)) return true;
    const Walker& walker = crowd_[person];
    const std::uint32_t region = surface_.region_of(walker.spot.polygon, walker.user);
    std::optional<Spot> best;
    double most_room = -1;
    for (int i = 0; i < tries && most_room < 1; ++i) {
        const std::optional<Spot> spot = surface_.random_spot(place, region, walker.user, chance);
        if (const double room = spot ? elbow_room_at(*spot, place) : -1; room > most_room)
            std::tie(best, most_room) = std::pair(spot, room);
    }
    return best && travel_to(person, *best);
}

void PathPlanner::find_new_way(std::size_t person) {
    weigh_places(person);
    crowd_.find_new_way(person);
}

std::optional<PathCorridor> PathPlanner::way_to(std::size_t person, const Spot& spot,
                                                std::span<const dtPolyRef> blocked) {
    weigh_places(person);
    PathCorridor way;
    if (!way.find(surface_, crowd_[person].spot, spot, crowd_[person].user, blocked)) return std::nullopt;
    return way;
}

double PathPlanner::time_to(std::size_t person, const Vec3& point) {
    const Walker& walker = crowd_[person];
    const std::optional<Spot> spot = surface_.locate(point, walker.user, point_tolerance);
    const std::optional<PathCorridor> way = spot ? way_to(person, *spot) : std::nullopt;
    return way ? way->length(surface_, walker.spot) / walker.free_speed : infinity;
}

}  // namespace simrob::host
