// A mind that has no steps to take: it keeps up with its leader, or lives its day.
#include <algorithm>
#include <utility>

#include "core/people/mind.hpp"

namespace simrob::host {

void Mind::follow(Mind& leader) {
    constexpr double look_every = 0.5;  // s
    const Walker& ahead = leader.body();
    const PlaceAccess& access = context_->access;
    const PlaceId earlier = std::exchange(bound_for_, leader.bound_for_);
    leader.update_pace();
    if (ahead.is_walking || body().is_walking) wake_in(look_every);
    if (access.is_within(ahead.place, body().barred_by)) {
        if (is_turned_away() && !std::exchange(leader.is_group_shut_out_, true)) leader.wake();
        return;
    }

    // Where the leader stays, each finds a spot of their own.
    const bool is_staying = !ahead.is_walking && bound_for_ != no_place && access.is_within(ahead.place, bound_for_);
    if (is_staying) {
        const bool was_placed = std::exchange(is_placed_, true) && earlier == bound_for_;
        if (!was_placed && (body().is_walking || !access.is_within(body().place, bound_for_)))
            context_->planner.send_to(person_, bound_for_, chance_);
        return;
    }
    is_placed_ = false;
    const auto row = std::ranges::find(leader.followers_, person_) - leader.followers_.begin();
    const double gap = 0.8 + 0.5 * std::sqrt(static_cast<double>(row));
    if ((ahead.spot.position - body().spot.position).norm() <= gap) return;
    // The leader will have moved on by the time that they get there.
    context_->planner.send_to(person_, ahead.spot, ahead.is_walking ? gap / 4 : gap);
}

void Mind::adopt(const Plan& plan) {
    if (plan.place != plan_.place) is_placed_ = false;
    plan_ = plan;
    has_arrived_ = false;
}

void Mind::live(Routine& routine) {
    const PlaceAccess& access = context_->access;
    const Script& script = *context_->scenario.script;

    const Vec2 here = body().spot.position.head<2>();
    double speed = script_->speed;
    for (const std::size_t follower : followers_) {
        speed = std::min(speed, script.people[follower].speed);
    }
    if (clock() >= plan_.until) adopt(routine.plan(clock(), here, speed));

    const bool is_inside = access.is_within(body().place, plan_.place);
    const bool has_to_leave = std::exchange(is_group_shut_out_, false) || !access.is_open(plan_.place);
    if (is_inside ? has_to_leave : clock() >= plan_.due || (is_placed_ && is_turned_away())) {
        if (const std::optional<Plan> other = routine.instead(clock(), here, speed)) {
            adopt(*other);
            wake();
            return;
        }
    }
    if (is_inside && !std::exchange(has_arrived_, true)) {
        routine.arrive();
        plan_.due = infinity;
        is_on_errand_ = !script.places[plan_.place].on_arrival.empty();
        if (is_on_errand_) return play(script.places[plan_.place].on_arrival);
    }
    // Without a way there, which only a change by hand can bring about, they try again after a while.
    constexpr double retry = 10;  // s
    if (!is_placed_) is_placed_ = context_->planner.send_to(person_, plan_.place, chance_);
    if (is_placed_) set_out(plan_.place);
    wake_in(is_placed_ ? std::min(plan_.until, plan_.due) - clock() + 2 * time_tolerance : retry);
}

}  // namespace simrob::host
