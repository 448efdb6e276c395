#include "core/people/transport/cabin.hpp"

#include <algorithm>

namespace simrob::host {

using Passenger = CabinState::Passenger;

bool Cabin::has_someone_for(std::uint32_t stop) const {
    return std::ranges::count(state_.passengers, stop, &Passenger::destination) > 0;
}

std::optional<std::uint32_t> Cabin::first_awaiting(const std::function<bool(const Leg&)>& takes) const {
    for (const std::uint32_t person : crowd_.awaiting()) {
        const std::optional<Leg>& leg = crowd_[person].leg;
        const std::optional<std::size_t>& leader = crowd_[person].journey.after;
        const bool is_too_soon = leader && crowd_[*leader].leg == leg && !crowd_[*leader].is_carried();
        if (leg && takes(*leg) && !is_too_soon) return person;
    }
    return std::nullopt;
}

std::optional<Spot> Cabin::landing_for(std::uint32_t person, const Vec3& point) const {
    std::optional<Spot> spot;
    for (double within = 1; !spot && within < 1e4; within *= 4) {
        spot = crowd_.surface().locate(point, crowd_[person].user, within);
    }
    return spot;
}

void Cabin::admit(std::uint32_t person, const Halt& halt, const Pose& pose) {
    std::size_t space = 0;
    while (std::ranges::count(state_.passengers, space, &Passenger::space) > 0)
        ++space;
    const Walker& walker = crowd_[person];
    state_.passengers.push_back({person,
                                 walker.leg.value_or(Leg()).to,
                                 space,
                                 pose.to_local(walker.spot.position),
                                 {layout_.spaces[space], halt.inside, halt.outside}});
    crowd_.take_aboard(person);
}

bool Cabin::exchange(const Halt& halt, const Pose& pose, double time) {
    std::vector<Passenger>& passengers = state_.passengers;
    const bool is_next_turn = time + time_tolerance >= state_.next_turn;
    const auto leaver = std::ranges::find_if(passengers.rbegin(), passengers.rend(), [&](const Passenger& one) {
        return one.destination == halt.stop && !one.is_leaving;
    });
    if (leaver != passengers.rend() && is_next_turn) {
        const std::optional<Spot> landing = landing_for(leaver->person, pose.to_parent(halt.outside));
        leaver->is_leaving = true;
        leaver->steps = {landing ? pose.to_local(landing->position) : halt.outside, halt.inside};
        state_.next_turn = time + layout_.turn;
    }
    if (has_someone_for(halt.stop)) return true;
    const std::optional<std::uint32_t> next = has_room() ? first_awaiting(halt.takes) : std::nullopt;
    if (next && is_next_turn) {
        admit(*next, halt, pose);
        state_.next_turn = time + layout_.turn;
    }
    return next || std::ranges::any_of(passengers, [](const Passenger& one) { return !one.steps.empty(); });
}

Vec3 Cabin::walk(Passenger& passenger, const Pose& pose) const {
    constexpr double care = 0.8;  // of their speed
    if (passenger.steps.empty()) return Vec3::Zero();
    const Vec3 way = passenger.steps.back() - passenger.at;
    const double stride = care * crowd_[passenger.person].free_speed * decision_period;
    Vec3 step = way.norm() > stride ? Vec3(way * stride / way.norm()) : way;

    // They edge round a robot.
    const Pedestrian& self = crowd_.seen(passenger.person);
    for (const Obstacle& thing : crowd_.obstacles()) {
        if (!thing.is_robot || !thing.is_level_with(pose.to_parent(passenger.at), 2)) continue;
        const Vec2 wanted = pose.turn_to_parent(step).head<2>();
        if (hold_back(self, wanted, {&thing, 1}) == wanted) continue;
        if (thing.gap_to(pose.to_parent(passenger.steps.back()).head<2>()).distance < 2 * self.radius)
            passenger.steps.pop_back();
        const Vec2 outwards = thing.gap_to(self.position).outwards;
        const Vec2 aside = Vec2(-outwards.y(), outwards.x()) * std::copysign(stride / 2, cross(outwards, wanted));
        step = pose.turn_to_local({aside.x(), aside.y(), 0});
        passenger.at += step;
        return step;
    }
    passenger.at += step;
    if (way.norm() <= stride) passenger.steps.pop_back();
    return step;
}

void Cabin::carry(const Pose& pose) {
    std::erase_if(state_.passengers, [&](const Passenger& passenger) {
        if (!passenger.is_leaving || !passenger.steps.empty()) return false;
        const Spot here = crowd_[passenger.person].spot;
        crowd_.set_down(passenger.person, landing_for(passenger.person, here.position).value_or(here));
        return true;
    });
    for (Passenger& passenger : state_.passengers) {
        const Vec3 step = walk(passenger, pose);
        crowd_.carry(passenger.person, pose.to_parent(passenger.at), pose.turn_to_parent(step).head<2>());
        const bool sits = passenger.space < layout_.seats && passenger.steps.empty() && step.isZero();
        Walker& walker = crowd_[passenger.person];
        walker.has_cabin_seat = sits;
        if (sits) crowd_.face(passenger.person, walker.spot.position + pose.rotation.col(0));
    }
}

}  // namespace simrob::host
