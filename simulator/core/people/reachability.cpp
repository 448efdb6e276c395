#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/people/path_planner.hpp"
#include "core/people/start_checks.hpp"

namespace simrob::host {
namespace {

/// Those who can get to the same places.
struct ReachGroup {
    Users user = 0;
    std::uint32_t region = 0;
    std::size_t person = 0;  ///< one of them

    bool operator<(const ReachGroup& other) const {
        return std::pair(user, region) < std::pair(other.user, other.region);
    }
};
using Parties = std::set<ReachGroup>;

class Inspector {
public:
    Inspector(const Scenario& scenario, Walkable& surface, std::span<const Spot> spots)
        : script_(*scenario.script), population_(scenario.world.population), surface_(surface), spots_(spots) {
        for (std::size_t i = 0; i < spots.size(); ++i) {
            const Users user = script_.people[i].user();
            everyone_.insert(parties_.emplace_back(ReachGroup{user, surface.region_of(spots[i].polygon, user), i}));
        }
    }

    void check_people() {
        Parties with_checked_day;
        std::set<std::pair<ReachGroup, PlaceId>> checked_homes;
        for (const ReachGroup& party : parties_) {
            const PersonScript& person = script_.people[party.person];
            check(person.route, {party});
            if (person.conduct.before_leaving) check(*person.conduct.before_leaving, {party});
            if (person.home && checked_homes.emplace(party, person.home->places.front()).second)
                check(*person.home, {party});
            if (person.leader && !person.start.written.is_null())
                check({person.start.written, spots_[*person.leader].position}, {party});
            if (!person.profile || person.leader || !with_checked_day.insert(party).second) continue;
            for (const Engagement& engagement : script_.profiles[*person.profile].day) {
                check(engagement.to, {party});
                check(engagement.fallback, {party});
            }
            for (const Need& need : script_.profiles[*person.profile].needs) {
                check(need.to, {party});
            }
        }
    }

    void check_rules() {
        for (const Event& event : script_.events) {
            check(event.then);
        }
        for (const SmartObjectScript& smart_object : script_.smart_objects) {
            if (!smart_object.queue.empty()) check(smart_object.queue.front(), everyone_);
            for (const SmartObjectScript::State& state : smart_object.states) {
                check(state.then);
            }
        }
        for (const Beacon& beacon : script_.beacons) {
            check(beacon.at, parties_of(beacon.candidates));
            check(beacon.role, parties_of(beacon.candidates));
        }
    }

    void check_evacuation(const EvacuationScript& evacuation) {
        check(evacuation.exits, everyone_);
        check(evacuation.afterwards, everyone_);
        for (const PlaceId exit : evacuation.exits.places) {
            constexpr double storey = 2;  // m
            const auto has_floors = [&](const ReachGroup& party) {
                return surface_.height_span_of(exit, party.region, party.user) > storey;
            };
            if (population_.places[exit].height || std::ranges::none_of(everyone_, has_floors)) continue;
            evacuation.exits.written.fail(
                fmt::format("'{}' covers several floors, so it would be an exit on every floor; give it a `height`, as "
                            "in height: 2",
                            population_.places[exit].name));
        }
        for (const HazardScript& hazard : evacuation.hazards) {
            if (!surface_.locate(hazard.at.point.value_or(Vec3::Zero()), all_users, hazard_tolerance))
                hazard.at.written.fail(
                    "a hazard spreads over the floor that people walk on, and there is no such floor here; move the "
                    "hazard");
        }
    }

    void check_lifts() const {
        const std::vector<LiftLink>& links = surface_.navmesh().order.links;
        std::set<const LiftLink*> joined;
        for (const dtPolyRef polygon : surface_.links()) {
            if (surface_.neighbours_of(polygon).size() >= 2) joined.insert(surface_.link_at(polygon));
        }
        for (const LiftLink& link : links) {
            const LiftScript& lift = script_.lifts[link.upwards.lift];
            for (const std::size_t floor : {link.upwards.from, link.upwards.to}) {
                const Vec3 landing = lift.landing(floor, 0.8);
                const std::optional<Spot> spot = surface_.locate(landing, all_users, point_tolerance);
                const bool is_there = spot && std::abs(spot->position.z() - landing.z()) < 0.1;
                if (is_there && (joined.contains(&link) || floor == link.upwards.from)) continue;
                throw InputError(
                    lift.location,
                    fmt::format("there is no room to wait for this lift at a height of {:g} m; it needs 1.5 m of open "
                                "floor in front of its doors, which face its +x. Check its `yaw` and `floors`",
                                landing.z()));
            }
        }
    }

    /// But for those that only a mesh mentions, and those that are for robots alone.
    void check_places() {
        for (PlaceId id = 0; id < script_.places.size(); ++id) {
            const PlaceScript& place = script_.places[id];
            Parties users = everyone_;
            std::erase_if(users, [&](const ReachGroup& party) { return (party.user & place.users) == 0; });
            if (!place.location.source || users.empty()) continue;
            check({Value::scalar("", place.location, "places"), std::nullopt, {id}}, users);
        }
    }

    void check_seats(const PlaceScript& place) {
        const auto may_enter = [&](const ReachGroup& party) { return (party.user & place.users) != 0; };
        if (place.seats.empty() || std::ranges::none_of(everyone_, may_enter)) return;
        for (const Seat& seat : place.seats) {
            const auto gets_there = [&](const ReachGroup& party) {
                const std::optional<Spot> spot = surface_.locate(seat.feet, party.user, seat_tolerance);
                return spot && surface_.region_of(spot->polygon, party.user) == party.region;
            };
            if (std::ranges::any_of(everyone_, gets_there)) continue;
            throw InputError(seat.location, fmt::format("nobody can stand in front of this seat, at ({:.2f}, {:.2f}); "
                                                        "check its `yaw`, or leave more room there",
                                                        seat.feet.x(), seat.feet.y()));
        }
    }

private:
    Parties parties_of(std::span<const std::size_t> people) const {
        Parties parties;
        for (const std::size_t person : people) {
            parties.insert(parties_[person]);
        }
        return parties;
    }

    [[noreturn]] void refuse(const Value& written, const Parties& parties, const std::string& where) const {
        const std::size_t person = parties.begin()->person;
        const Vec3& start = spots_[person].position;
        written.fail(
            fmt::format("{} cannot be reached by '{}', who starts at ({:.1f}, {:.1f}, {:.1f}); move both on to open "
                        "floor, widen the path between them, or check the `users` of the places on that path",
                        where, population_.people[person].name, start.x(), start.y(), start.z()));
    }

    /// One of the parties has to be able to get there.
    void check(const Destination& destination, const Parties& parties) {
        if (const std::optional<Vec3>& point = destination.point) {
            const auto gets_there = [&](const ReachGroup& party) {
                const std::optional<Spot> spot = surface_.locate(*point, party.user, point_tolerance);
                return spot && surface_.region_of(spot->polygon, party.user) == party.region;
            };
            if (std::ranges::none_of(parties, gets_there))
                refuse(destination.written, parties, fmt::format("({:g}, {:g})", point->x(), point->y()));
        }
        for (const PlaceId place : destination.places) {
            const auto gets_there = [&](const ReachGroup& party) {
                return std::ranges::count(surface_.regions_in(place, party.user), party.region) > 0;
            };
            if (std::ranges::none_of(parties, gets_there))
                refuse(destination.written, parties, fmt::format("the place '{}'", population_.places[place].name));
        }
    }

    void check(const Route& route, const Parties& parties) {
        for (const Step& step : route) {
            if (step.kind == Step::Kind::use)
                check({step.to.written, script_.smart_objects[step.index].queue.front().point}, parties);
            check(step.to, parties);
            for (const Route& branch : step.branches) {
                check(branch, parties);
            }
        }
    }

    void check(const std::vector<Action>& actions) {
        for (const Action& action : actions) {
            if (!action.people) check(action.route, everyone_);
            for (const ReachGroup& party : action.people ? parties_of(*action.people) : Parties()) {
                check(action.route, {party});
            }
        }
    }

    const Script& script_;
    const Population& population_;
    Walkable& surface_;
    std::span<const Spot> spots_;
    std::vector<ReachGroup> parties_;  ///< of each person
    Parties everyone_;
};

}  // namespace

void check_reachability(const Scenario& scenario, Walkable& surface, std::span<const Spot> spots) {
    Inspector inspector(scenario, surface, spots);
    inspector.check_lifts();
    inspector.check_people();
    if (const std::optional<EvacuationScript>& evacuation = scenario.script->evacuation)
        inspector.check_evacuation(*evacuation);
    inspector.check_rules();
    inspector.check_places();
    for (const PlaceScript& place : scenario.script->places) {
        inspector.check_seats(place);
    }
}

}  // namespace simrob::host
