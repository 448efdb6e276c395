// A mind that has no steps to take: it keeps up with its leader, or lives its day.
#include <algorithm>
#include <utility>

#include "core/people/mind.hpp"

namespace simrob::host {

void Mind::follow(Mind leader) {
    constexpr double look_every = 0.5;  // s
    const Walker& ahead = leader.body();
    const PlaceAccess& access = context_->access;
    const PlaceId earlier = std::exchange(self_.bound_for, leader.self_.bound_for);
    leader.update_pace();
    if (ahead.is_walking || body().is_walking) wake_in(look_every);
    if (body().leg) return;
    if (ahead.leg && ahead.is_walking) {
        context_->planner.send_along(person_, leader.person_);
        return;
    }
    if (access.is_within(ahead.place, body().barred_by)) {
        if (is_turned_away() && !std::exchange(leader.self_.is_group_shut_out, true)) leader.wake();
        return;
    }

    // Where the leader stays, each finds a spot of their own.
    const bool is_staying =
        !ahead.is_walking && self_.bound_for != no_place && access.is_within(ahead.place, self_.bound_for);
    if (is_staying) {
        const bool was_placed = std::exchange(self_.is_placed, true) && earlier == self_.bound_for;
        if (!was_placed && (body().is_walking || !access.is_within(body().place, self_.bound_for)))
            context_->planner.send_to(person_, self_.bound_for, self_.chance);
        return;
    }
    self_.is_placed = false;
    const auto row = std::ranges::find(leader.self_.followers, person_) - leader.self_.followers.begin();
    const double gap = 0.8 + 0.5 * std::sqrt(static_cast<double>(row));
    if ((ahead.spot.position - body().spot.position).norm() <= gap) return;
    // The leader will have moved on by the time that they get there.
    context_->planner.send_to(person_, ahead.spot, ahead.is_walking ? gap / 4 : gap);
}

void Mind::adopt(const Plan& plan) {
    if (plan.place != self_.plan.place) self_.is_placed = false;
    self_.plan = plan;
    self_.has_arrived = false;
}

void Mind::live(Routine& routine) {
    const PlaceAccess& access = context_->access;
    const Script& script = *context_->scenario.script;

    const Vec2 here = body().spot.position.head<2>();
    double speed = script_->speed;
    for (const std::size_t follower : self_.followers) {
        speed = std::min(speed, script.people[follower].speed);
    }
    if (clock() >= self_.plan.until) adopt(routine.plan(clock(), here, speed));

    const bool is_inside = access.is_within(body().place, self_.plan.place);
    const bool has_to_leave = std::exchange(self_.is_group_shut_out, false) || !access.is_open(self_.plan.place);
    const bool gives_up = !is_inside && (clock() >= self_.plan.due || (self_.is_placed && is_turned_away()));
    if (gives_up || (is_inside && has_to_leave)) {
        if (const std::optional<Plan> other = routine.instead(clock(), here, speed)) {
            adopt(*other);
            wake();
            return;
        }
    }
    if (is_inside && !std::exchange(self_.has_arrived, true)) {
        routine.arrive(clock(), self_.plan.place);
        self_.plan.due = infinity;
        self_.is_on_errand = !script.places[self_.plan.place].on_arrival.empty();
        if (self_.is_on_errand) return play(script.places[self_.plan.place].on_arrival);
    }
    // Without a way there, which only a change by hand can bring about, they try again after a while.
    constexpr double retry = 10;  // s
    if (!self_.is_placed) known_among({&self_.plan.place, 1});
    if (!self_.is_placed && !self_.search)
        self_.is_placed = context_->planner.send_to(person_, self_.plan.place, self_.chance);
    if (self_.is_placed) set_out(self_.plan.place);
    wake_in(self_.is_placed ? std::min(self_.plan.until, self_.plan.due) - clock() + 2 * time_tolerance : retry);
}

}  // namespace simrob::host
