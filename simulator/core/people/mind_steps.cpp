// A mind on a route.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/people/mind.hpp"

namespace simrob::host {

bool Mind::take_steps() {
    while (!steps_.empty()) {
        const Step& step = *steps_.back();
        if (!pursue(step)) return false;
        steps_.pop_back();
        has_begun_step_ = false;
        if (step.kind == Step::Kind::one_of) push(step.branches[chance_() % step.branches.size()]);
        if (steps_.size() <= role_depth_) role_depth_ = no_role;
    }
    role_depth_ = no_role;
    return true;
}

bool Mind::pursue(const Step& step) {
    const bool is_beginning = !std::exchange(has_begun_step_, true);
    if (step.kind == Step::Kind::go) return go(step.to, is_beginning);
    if (step.kind == Step::Kind::use) return use(step.index, is_beginning);
    if (step.kind == Step::Kind::mood) set_mood(step.index);
    if (step.kind == Step::Kind::wait) {
        if (is_beginning) step_ends_ = now() + std::lerp(step.wait.least, step.wait.most, chance_.uniform());
        wake_in(step_ends_ - now());
        return now() + time_tolerance >= step_ends_;
    }
    if (step.kind == Step::Kind::until) {
        wake();
        return !meeting_all(context_->situation, step.until).empty();
    }
    return true;
}

/// Of several places, they try one after another, and then wait at a door for any of them to let people in.
bool Mind::go(const Destination& destination, bool is_beginning) {
    if (is_beginning) tried_.clear();
    if (!is_beginning && !is_turned_away()) return !body().is_walking;
    std::vector<PlaceId> left = destination.places;
    std::erase_if(left, [&](PlaceId place) {
        return std::ranges::count(tried_, place) > 0 &&
               context_->access.barrier(body().place, place, false) != no_place;
    });
    if (!is_beginning && left.empty()) return false;
    const PlaceId place = left.empty() ? no_place : left[chance_() % left.size()];
    tried_.push_back(place);
    PathPlanner& planner = context_->planner;
    const bool has_way = destination.point ? planner.send_to(person_, *destination.point)
                                           : place != no_place && planner.send_to(person_, place, chance_);
    if (has_way) set_out(place);
    is_on_own_route_ = is_on_own_route_ && has_way;
    return !has_way;
}

/// They take their turn from when they reach the queue's end, and not from when they set out for it.
bool Mind::use(std::size_t smart_object, bool is_beginning) {
    constexpr double joining_distance = 1.5;  // m
    SmartObjects& smart_objects = context_->smart_objects;
    const std::optional<std::size_t> earlier_rank = std::exchange(rank_, smart_objects.rank_of(smart_object, person_));
    if (earlier_rank && !rank_) {
        context_->crowd.halt(person_);
        return true;
    }
    if (is_beginning) set_out(bound_for_);
    const auto [slot, overflow] = context_->queue_lines.of(smart_object, body().user)
                                      .slot(rank_.value_or(smart_objects.queue_length(smart_object)));
    if (!rank_) {
        // Those for whom the line has no room wait where they join it, in a crowd that grows round its end.
        const double reach = joining_distance + queue_spacing * std::sqrt(static_cast<double>(overflow));
        const bool has_come =
            (slot - body().spot.position).head<2>().norm() < reach || (!is_beginning && !body().is_walking);
        if (has_come) smart_objects.join(smart_object, person_);
        rank_ = smart_objects.rank_of(smart_object, person_);
    }
    if (rank_ && overflow > 0) {
        if (!earlier_rank) context_->crowd.halt(person_);
    } else if (!rank_ || rank_ != earlier_rank) {
        context_->planner.send_to(person_, slot);
    } else if (rank_ == 0 && !body().is_walking) {
        smart_objects.note_user_ready(smart_object);
    }
    wake_in(rank_ ? decision_period : 1);
    return false;
}

}  // namespace simrob::host
