// What minds, lifts and buses have people's bodies do.
#include <algorithm>
#include <utility>

#include "core/people/crowd.hpp"

namespace simrob::host {

bool Crowd::send(std::size_t person, const Journey& journey, std::span<const dtPolyRef> blocked) {
    constexpr double near_the_stop = 0.5;  // m
    Walker& walker = state_.walkers[person];
    if (walker.is_lost()) return false;
    if (!walker.is_carried()) {
        const Spot& goal = journey.bus ? journey.bus_stop : journey.destination;
        if (!walker.way.find(surface_, walker.spot, goal, walker.user, blocked)) return false;
        const std::optional<Leg>& leg = walker.way.lift() ? walker.way.lift() : journey.bus;
        if (walker.leg != leg) stop_awaiting(person);
        set_leg(person, leg);
    }
    if (!walker.is_walking) walker.gait = {.anchor = state_.seen[person].position};
    walker.journey = journey;
    if (journey.seat.place != no_place) state_.seat_users[journey.seat] = person;
    walker.within = walker.leg ? near_the_stop : journey.within;
    walker.slack = 0;
    walker.aim_again_at = 0;
    walker.is_walking = state_.is_astir = true;
    activate(person);
    return true;
}

void Crowd::find_new_way(std::size_t person) {
    Walker& walker = state_.walkers[person];
    std::vector<dtPolyRef> blocked;
    for (const Obstacle& thing : obstacles_) {
        const bool is_in_the_way = thing.stands_still() &&
                                   thing.is_level_with(walker.spot.position, height_of(person)) &&
                                   thing.gap_to(state_.seen[person].position).distance < 1.5;
        if (is_in_the_way)
            surface_.append_polygons_under(transformed(thing.piece, world_state_.body(thing.body).pose), walker.user,
                                           blocked);
    }
    const double slack = walker.slack;
    if (!send(person, Journey(walker.journey), blocked) && walker.way.polygons().empty()) halt(person);
    walker.slack = slack;
}

void Crowd::set_leg(std::size_t person, const std::optional<Leg>& leg) {
    const std::optional<Leg> earlier = std::exchange(state_.walkers[person].leg, leg);
    if (earlier && earlier->kind == Leg::Kind::lift) --state_.lift_users[earlier->lift];
    if (leg && leg->kind == Leg::Kind::lift) ++state_.lift_users[leg->lift];
}

void Crowd::stop_awaiting(std::size_t person) {
    if (state_.walkers[person].mobility != Mobility::awaiting) return;
    state_.walkers[person].mobility = Mobility::on_foot;
    std::erase(state_.awaiting, person);
}

void Crowd::halt(std::size_t person) {
    Walker& walker = state_.walkers[person];
    if (!walker.is_walking) return;
    stop_awaiting(person);
    if (!walker.is_carried()) set_leg(person, std::nullopt);
    walker.is_walking = false;
    walker.yaw = std::atan2(walker.facing.y(), walker.facing.x());
    walker.barred_by = no_place;
    disturb(person);
}

void Crowd::arrive(std::uint32_t person) {
    Walker& walker = state_.walkers[person];
    if (!walker.leg) return halt(person);
    walker.mobility = Mobility::awaiting;
    walker.barred_by = no_place;
    walker.wants_new_way = false;
    state_.awaiting.push_back(person);
}

void Crowd::face(std::size_t person, const Vec3& point) {
    Walker& walker = state_.walkers[person];
    const Vec2 towards = (point - walker.spot.position).head<2>();
    if (towards.isZero()) return;
    walker.facing = towards.normalized();
    walker.yaw = std::atan2(towards.y(), towards.x());
}

void Crowd::lose(std::size_t person, Mobility mobility) {
    halt(person);
    state_.walkers[person].mobility = mobility;
    if (mobility == Mobility::gone) enter(state_.walkers[person], no_place);
    disturb(person);
}

void Crowd::take_aboard(std::size_t person) {
    Walker& walker = state_.walkers[person];
    stop_awaiting(person);
    walker.mobility = walker.leg && walker.leg->kind == Leg::Kind::bus ? Mobility::in_bus : Mobility::in_lift;
    if (walker.mobility == Mobility::in_bus) {
        walker.journey.bus.reset();
        enter(walker, no_place);
    }
    carry(person, walker.spot.position, Vec2::Zero());
}

void Crowd::carry(std::size_t person, const Vec3& to, const Vec2& own_step) {
    state_.walkers[person].carried_to = to;
    state_.walkers[person].own_step = own_step;
    disturb(person);
}

void Crowd::set_down(std::size_t person, const Spot& spot) {
    Walker& walker = state_.walkers[person];
    walker.mobility = Mobility::on_foot;
    set_leg(person, std::nullopt);
    walker.spot = spot;
    walker.way = {};
    walker.gait = {.speed = walker.free_speed, .anchor = spot.position.head<2>()};
    walker.wants_new_way = true;
    state_.seen[person].position = spot.position.head<2>();
    enter(walker, surface_.place_at(spot.polygon));
    state_.news.push_back(static_cast<std::uint32_t>(person));
    disturb(person);
}

void Crowd::find_footing() {
    for (std::size_t i = 0; i < state_.walkers.size(); ++i) {
        Walker& walker = state_.walkers[i];
        std::optional<Spot> spot;
        for (double within = 0.5; !spot && within < 1e4; within *= 4) {
            spot = surface_.locate(walker.spot.position, walker.user, within);
        }
        if (!spot) throw InputError({}, "this leaves people nowhere to stand; undo the change");
        halt(i);
        walker.way = {};
        walker.spot.polygon = spot->polygon;
        if (walker.mobility != Mobility::on_foot) continue;
        walker.from = walker.spot.position = spot->position;
        enter(walker, surface_.place_at(spot->polygon));
        state_.seen[i].position = spot->position.head<2>();
        activate(i);
    }
    update_grid();
}

}  // namespace simrob::host
