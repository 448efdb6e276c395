// A mind in an evacuation: it follows a leader, makes for the best exit that it knows, or searches for one.
#include <algorithm>
#include <utility>

#include "core/people/mind.hpp"

namespace simrob::host {
namespace {

/// What the time to their present exit counts as beside the others: less, or nothing if they have no cause to doubt.
double time_as_chosen(double time, bool has_doubts) {
    constexpr double much_better = 0.7;
    return time < infinity ? time * (has_doubts ? much_better : 0) : time;
}

}  // namespace

void Mind::evacuate(Evacuation& evacuation) {
    using Stage = MindState::Stage;
    const Stage stage = evacuation[person_].is_out ? Stage::out : Stage::leaving;
    if (std::exchange(self_.evacuation, stage) != stage) {
        drop_steps();
        if (context_->cognition.is_on()) context_->cognition[person_].is_alert = stage == Stage::leaving;
        if (stage == Stage::out) push(evacuation.script().afterwards);
        if (stage == Stage::leaving && script_->conduct.before_leaving) push(*script_->conduct.before_leaving);
        if (stage == Stage::leaving && script_->leader) keep_or_leave_leader(*script_->leader, evacuation);
        for (const std::size_t follower : self_.followers) {
            evacuation.alert(follower, now());
            Mind(*context_, follower).wake();
        }
    }
    if (!take_steps() || stage == Stage::out) return;
    constexpr double look_every = 0.5;  // s
    wake_in(look_every);
    if (follows_out(evacuation)) return;

    std::vector<PlaceId> exits = evacuation.script().exits.places;
    constexpr double unbearable = 4;  // m from a hazard
    self_.is_desperate =
        self_.is_desperate || (body().shuns && (*body().shuns - body().spot.position.head<2>()).norm() < unbearable);
    if (script_->conduct.role == Conduct::Role::dependant && !self_.is_desperate) {
        std::erase_if(exits, [&](PlaceId exit) {
            return exit != evacuation[person_].bound_for &&
                   !context_->cognition.has_in_sight(person_, Topic::of_place(exit));
        });
    }
    if (!exits.empty()) choose_exit(evacuation, exits);
}

/// Of two, the one who can lead does.
void Mind::keep_or_leave_leader(std::size_t leader, Evacuation& evacuation) {
    using Role = Conduct::Role;
    const Role theirs = context_->scenario.script->people[leader].conduct.role;
    const Role own = script_->conduct.role;
    const bool is_better_alone =
        (own == Role::leader && theirs != Role::leader) || (own == Role::none && theirs == Role::dependant);
    if (evacuation[leader].is_involved && !is_better_alone) {
        self_.guide = leader;
        return;
    }
    Mind other(*context_, leader);
    other.remove_follower(person_);
    if (!is_better_alone || !evacuation[leader].is_involved || other.self_.guide) return;
    other.self_.guide = person_;
    add_follower(leader);
}

void Mind::look_for_guide(Evacuation& evacuation) {
    const Sight sight = context_->cognition.sight_of(person_);
    double nearest = infinity;
    for (const std::size_t leader : context_->cognition.leaders()) {
        const Walker& other = context_->crowd[leader];
        const double distance = (other.spot.position - body().spot.position).norm();
        const bool is_leading = context_->minds[leader].evacuation == MindState::Stage::leaving &&
                                !evacuation[leader].is_out && !other.is_lost();
        if (is_leading && distance < nearest && sight.is_in_view(other.spot.position + Vec3(0, 0, 1.5)))
            std::tie(self_.guide, nearest) = std::pair(leader, distance);
    }
    if (self_.guide) Mind(*context_, *self_.guide).add_follower(person_);
}

/// Once their leader is out, they take the same exit.
bool Mind::follows_out(Evacuation& evacuation) {
    const bool is_stranded =
        script_->conduct.role == Conduct::Role::dependant && evacuation[person_].bound_for == no_place;
    if (self_.guide && context_->crowd[*self_.guide].mobility == Mobility::fallen) self_.guide.reset();
    if (is_stranded && !self_.guide) look_for_guide(evacuation);
    const std::optional<std::size_t> leader = self_.guide;
    if (!leader) return false;
    if (!evacuation[*leader].is_out) {
        follow(Mind(*context_, *leader));
        return true;
    }
    if (evacuation[person_].bound_for == no_place) evacuation[person_].bound_for = evacuation[*leader].bound_for;
    return false;
}

Mind::ExitRating Mind::rate_exit(PlaceId exit, std::span<const dtPolyRef> dangers, const Evacuation* for_queues) const {
    constexpr double dread = 60;      // s for each step through a hazard
    constexpr double hopeless = 1e4;  // s for one that is shut
    const std::optional<Spot> spot = context_->planner.own_spot_in(person_, exit);
    const std::optional<PathCorridor> way = spot ? context_->planner.way_to(person_, *spot, dangers) : std::nullopt;
    if (!spot || !way) return {exit};
    const Walkable& surface = context_->surface;
    double time = way->length(surface, body().spot) / script_->speed;
    if (for_queues != nullptr) time = std::max(time, for_queues->queue_time(exit, body().spot.position));

    // The steps with which they would get away from it do not count.
    int steps_in_danger = 0;
    bool is_clear = false;
    Vec3 last = body().spot.position;
    for (const Vec3& corner : dangers.empty() ? std::vector<Vec3>() : way->corners(surface, body().spot, 256)) {
        const int steps = static_cast<int>((corner - last).norm() / hazard_cell) + 1;
        for (int step = 1; step <= steps; ++step) {
            const bool is_in_danger = knows_of_danger_at(last + (corner - last) * step / steps);
            time += is_in_danger ? dread : 0;
            steps_in_danger += is_in_danger && is_clear ? 1 : 0;
            is_clear = is_clear || !is_in_danger;
        }
        last = corner;
    }
    const auto is_shut = [&](dtPolyRef polygon) {
        const PlaceId place = surface.place_at(polygon);
        if (place == no_place || context_->access.is_within(body().place, place)) return false;
        return context_->cognition.is_on() ? context_->cognition.believes_shut(person_, place)
                                           : !context_->access.is_open(place);
    };
    const bool is_barred = std::ranges::any_of(way->polygons(), is_shut);
    return {exit, *spot, time + (is_barred ? hopeless : 0), is_barred || steps_in_danger > 0};
}

/// They keep to their choice until another is much better. Only those who are held up weigh the queues, and few of
/// them at a time, or a whole crowd would run from one door to the other and back.
void Mind::choose_exit(Evacuation& evacuation, std::span<const PlaceId> exits) {
    constexpr double review_every = 3;  // s
    constexpr double restless = 0.08;   // the chance of weighing the queues, at each review
    constexpr double held_up = 1.5;     // people a square metre
    PlaceId& chosen = evacuation[person_].bound_for;
    const bool is_under_way = body().is_walking && self_.bound_for == chosen && chosen != no_place && !self_.search;
    if (is_under_way && now() < self_.next_review && !is_turned_away()) return;
    self_.next_review = now() + review_every;

    const std::vector<dtPolyRef> dangers = known_dangers();
    const bool weighs_queues = is_under_way && body().gait.density > held_up && self_.chance.uniform() < restless;
    ExitRating best;
    std::vector<Topic> unknown;
    for (const PlaceId exit : exits) {
        if (exit != chosen && !context_->cognition.knows(person_, exit)) {
            unknown.push_back(Topic::of_place(exit));
            continue;
        }
        ExitRating rating = rate_exit(exit, dangers, weighs_queues ? &evacuation : nullptr);
        if (exit == chosen) rating.time = time_as_chosen(rating.time, weighs_queues || rating.is_bad);
        if (exit == script_->conduct.exit && !rating.is_bad) rating.time = -1;
        if (rating.time < best.time) best = rating;
    }
    if (best.is_bad && !unknown.empty() && (best.exit == no_place || !knows_of_danger_at(body().spot.position))) {
        chosen = no_place;
        return search_for(std::move(unknown));
    }
    stop_searching();
    if (best.exit == no_place || (is_under_way && best.exit == chosen && dangers.empty())) return;
    chosen = best.exit;
    if (context_->planner.send_to(person_, best.spot, 0.05, dangers)) set_out(chosen);
}

}  // namespace simrob::host
