// A mind on a route.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/people/mind.hpp"

namespace simrob::host {

bool Mind::take_steps() {
    while (!self_.steps.empty()) {
        const Step& step = *self_.steps.back();
        if (!pursue(step)) return false;
        self_.steps.pop_back();
        self_.has_begun_step = false;
        if (step.kind == Step::Kind::one_of) push(step.branches[self_.chance() % step.branches.size()]);
        if (self_.steps.size() <= self_.role_depth) self_.role_depth = no_role;
    }
    self_.role_depth = no_role;
    return true;
}

bool Mind::pursue(const Step& step) {
    const bool is_beginning = !std::exchange(self_.has_begun_step, true);
    if (step.kind == Step::Kind::go) return go(step.to, is_beginning);
    if (step.kind == Step::Kind::use) return use(step.index, is_beginning);
    if (step.kind == Step::Kind::find) return find(step.index, is_beginning);
    if (step.kind >= Step::Kind::approach) return react(step.kind == Step::Kind::approach, is_beginning);
    if (step.kind == Step::Kind::mood) set_mood(step.index);
    if (step.kind == Step::Kind::wait) {
        if (is_beginning) self_.step_ends = now() + std::lerp(step.wait.least, step.wait.most, self_.chance.uniform());
        wake_in(self_.step_ends - now());
        return now() + time_tolerance >= self_.step_ends;
    }
    if (step.kind == Step::Kind::until) {
        wake();
        return !meeting_all(context_->situation, step.until).empty();
    }
    if (step.kind == Step::Kind::pause) {
        wake();
        const std::vector<Entity>& meeting = context_->rules.meeting(step.index);
        return step.is_personal ? !std::ranges::binary_search(meeting, Entity{Entity::Kind::person, person_})
                                : meeting.empty();
    }
    return true;
}

/// Of several places, they try one after another, and then wait at a door for any of them to let people in.
bool Mind::go(const Destination& destination, bool is_beginning) {
    if (is_beginning) self_.tried.clear();
    const bool thinks_it_shut = body().is_walking && destination.places.size() > 1 &&
                                context_->cognition.believes_shut(person_, self_.bound_for);
    const bool is_choosing = is_beginning || self_.search;
    if (!is_choosing && !is_turned_away() && !thinks_it_shut) return !body().is_walking;
    std::vector<PlaceId> left = destination.places;
    std::erase_if(left, [&](PlaceId place) {
        return std::ranges::count(self_.tried, place) > 0 &&
               context_->access.barrier(body().place, place, false) != no_place;
    });
    if (std::vector<PlaceId> known = known_among(left); !known.empty()) left = std::move(known);
    if (self_.search || (!is_choosing && left.empty())) return false;
    if (is_choosing && left.empty()) left = destination.places;
    const PlaceId place = left.empty() ? no_place : left[self_.chance() % left.size()];
    self_.tried.push_back(place);
    PathPlanner& planner = context_->planner;
    const bool has_way = destination.point ? planner.send_to(person_, *destination.point)
                                           : place != no_place && planner.send_to(person_, place, self_.chance);
    if (has_way) set_out(place);
    self_.is_on_own_route = self_.is_on_own_route && has_way;
    return !has_way;
}

/// To within talking distance of their focus, or some steps straight away from it.
bool Mind::react(bool approaches, bool is_beginning) {
    constexpr double watching_distance = 2.2;  // m
    constexpr double flight = 3;               // m
    if (is_beginning) {
        const Spot& here = body().spot;
        const Vec2 towards = (self_.focus - here.position).head<2>();
        const double length = approaches ? std::max(towards.norm() - watching_distance, 0.0) : -flight;
        Spot goal = here;
        for (double left = std::abs(length); left > 0; left -= 1) {
            goal =
                context_->surface
                    .stride(goal,
                            goal.position.head<2>() + std::copysign(std::min(left, 1.0), length) * towards.normalized(),
                            body().user, {})
                    .end;
        }
        context_->planner.send_to(person_, goal, 0.3);
    }
    if (body().barred_by != no_place) context_->crowd.halt(person_);
    if (!body().is_walking) context_->crowd.face(person_, self_.focus);
    return !body().is_walking;
}

/// They take their turn from when they reach the queue's end, and not from when they set out for it.
bool Mind::use(std::size_t smart_object, bool is_beginning) {
    constexpr double joining_distance = 1.5;  // m
    SmartObjects& smart_objects = context_->smart_objects;
    const std::optional<std::size_t> earlier_rank =
        std::exchange(self_.rank, smart_objects.rank_of(smart_object, person_));
    if (earlier_rank && !self_.rank) {
        context_->crowd.halt(person_);
        return true;
    }
    if (is_beginning) set_out(self_.bound_for);
    const Users user = body().user;
    QueueLine line(context_->queues[{smart_object, user}], context_->surface, context_->crowd,
                   context_->scenario.script->smart_objects[smart_object].queue, user);
    const auto [slot, overflow] = line.slot(self_.rank.value_or(smart_objects.queue_length(smart_object)));
    if (!self_.rank) {
        // Those for whom the line has no room wait where they join it, in a crowd that grows round its end.
        const double reach = joining_distance + queue_spacing * std::sqrt(static_cast<double>(overflow));
        const bool has_come =
            (slot - body().spot.position).head<2>().norm() < reach || (!is_beginning && !body().is_walking);
        if (has_come) smart_objects.join(smart_object, person_);
        self_.rank = smart_objects.rank_of(smart_object, person_);
    }
    if (self_.rank && overflow > 0) {
        if (!earlier_rank) context_->crowd.halt(person_);
    } else if (!self_.rank || self_.rank != earlier_rank) {
        context_->planner.send_to(person_, slot);
    } else if (self_.rank == 0 && !body().is_walking) {
        smart_objects.note_user_ready(smart_object);
    }
    wake_in(self_.rank ? decision_period : 1);
    return false;
}

}  // namespace simrob::host
