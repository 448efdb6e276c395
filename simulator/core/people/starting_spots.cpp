#include <fmt/format.h>

#include <algorithm>

#include "core/people/path_planner.hpp"
#include "core/people/start_checks.hpp"

namespace simrob::host {
namespace {

class StartPlacer {
public:
    StartPlacer(const WorldState& world_state, Walkable& surface, PlaceAccess& access)
        : world_state_(world_state),
          population_(world_state.scenario().world.population),
          surface_(surface),
          access_(access) {}

    Spot place(std::size_t person, const Destination& start) {
        const Users user = world_state_.scenario().script->people[person].user();
        const std::string& name = population_.people[person].name;
        const std::optional<Spot> spot =
            start.point ? surface_.locate(*start.point, user, point_tolerance) : in_place(start.places, user, name);
        if (!spot) {
            start.written.fail(fmt::format(
                "'{}' cannot stand here; choose a free spot on a floor that they are allowed to use", name));
        }
        const PlaceId place = surface_.place_at(spot->polygon);
        for (PlaceId holder = place; holder != no_place; holder = population_.places[holder].parent) {
            if (!access_.is_full(holder)) continue;
            start.written.fail(fmt::format("'{}' is already full, so '{}' cannot start in it; raise its `capacity`",
                                           population_.places[holder].name, name));
        }
        access_.move(no_place, place);
        return *spot;
    }

private:
    std::optional<Spot> in_place(std::span<const PlaceId> places, Users user, const std::string& name) {
        constexpr int tries = 20;
        RandomStream chance(world_state_.scenario().seed, "start/" + name);
        const PlaceId place = std::ranges::min(
            places, {}, [&](PlaceId id) { return std::pair(access_.is_full(id), access_.states()[id].occupants); });
        const std::vector<std::uint32_t> regions = surface_.regions_in(place, user);
        std::optional<Spot> spot;
        for (int i = 0; i < tries && !regions.empty() && (!spot || is_awkward(*spot, place)); ++i) {
            spot = surface_.random_spot(place, regions.front(), user, chance);
        }
        return spot;
    }

    bool is_awkward(const Spot& spot, PlaceId place) const {
        const auto is_near = [&](const MovingBody& body) { return body.bounds().exteriorDistance(spot.position) < 1; };
        return !population_.places[place].surrounds(spot.position.head<2>(), 0.5) ||
               std::ranges::any_of(world_state_.objects, is_near) ||
               std::ranges::any_of(world_state_.vehicles, is_near);
    }

    const WorldState& world_state_;
    const Population& population_;
    Walkable& surface_;
    PlaceAccess& access_;
};

void add_lift(const LiftScript& lift, std::uint32_t index, NavmeshOrder& order) {
    constexpr double walking_speed = 1.34;  // m/s
    const Vec3 size(lift.size.x() + 2 * LiftScript::wall, lift.size.y(), lift.floors.back() - lift.floors.front() + 2);
    order.shafts.push_back(
        {Shape::box(size), lift.pose * Pose{{0, 0, (lift.floors.front() + lift.floors.back()) / 2}}});
    for (std::uint32_t to = 1; to < lift.floors.size(); ++to) {
        for (std::uint32_t from = 0; from < to; ++from) {
            const double rise = lift.floors[to] - lift.floors[from];
            order.links.push_back({{Leg::Kind::lift, index, from, to},
                                   {lift.waiting_point(from), lift.waiting_point(to)},
                                   lift.cost / rise + walking_speed / lift.speed});
        }
    }
}

}  // namespace

NavmeshOrder order_for(const Scenario& scenario) {
    const Population& population = scenario.world.population;
    const std::vector<PersonScript>& people = scenario.script->people;
    NavmeshOrder order{scenario.world.bounds(),
                       std::ranges::min_element(population.people, {}, &Person::radius)->radius,
                       std::ranges::max_element(population.people, {}, &Person::height)->height,
                       people[people.front().leader.value_or(0)].start.written.location};
    if (scenario.world.ground) order.extent.extend(Vec3(order.extent.min().x(), order.extent.min().y(), 0));
    for (std::uint32_t index = 0; index < scenario.script->lifts.size(); ++index) {
        add_lift(scenario.script->lifts[index], index, order);
    }
    return order;
}

std::vector<Spot> starting_spots(const WorldState& world_state, Walkable& surface, PlaceAccess& access) {
    const std::vector<PersonScript>& people = world_state.scenario().script->people;
    StartPlacer placer(world_state, surface, access);
    std::vector<Spot> spots(people.size());
    for (std::size_t i = 0; i < people.size(); ++i) {
        if (!people[i].start.written.is_null()) spots[i] = placer.place(i, people[i].start);
    }
    for (std::size_t i = 0; i < people.size(); ++i) {
        const std::size_t leader = people[i].leader.value_or(i);
        if (people[i].start.written.is_null())
            spots[i] = placer.place(i, {people[leader].start.written, spots[leader].position});
    }
    return spots;
}

}  // namespace simrob::host
