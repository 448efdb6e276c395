#include "core/people/mind.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {

Mind::Mind(const AgentContext& context, std::size_t person)
    : context_(&context),
      script_(&context.scenario.script->people[person]),
      person_(person),
      chance_(context.scenario.seed, "mind/" + context.scenario.world.population.people[person].name),
      mood_(script_->mood),
      is_guided_(script_->is_guided),
      is_on_own_route_(!script_->route.empty() && !script_->loops) {
    static const Profile of_nobody{.bedtime = day_length};
    const Scenario& scenario = context.scenario;
    if (script_->home && !script_->leader) {
        plan_.place = script_->home->places.front();
        routine_.emplace(script_->profile ? scenario.script->profiles[*script_->profile] : of_nobody,
                         scenario.world.population.places, plan_.place,
                         RandomStream(scenario.seed, "day/" + scenario.world.population.people[person].name));
        is_placed_ = body().place == plan_.place && script_->route.empty();
    }
    bound_for_ = body().place == plan_.place ? plan_.place : no_place;
    push(script_->route);
    update_pace();
}

void Mind::add_follower(std::size_t follower) {
    followers_.push_back(follower);
    update_pace();
}

void Mind::wake_in(double seconds) const {
    double& time = context_->wake_times[person_];
    time = std::min(time, now() + seconds - time_tolerance);
}

void Mind::push(const Route& route) {
    for (std::size_t i = route.size(); i > 0; --i) {
        steps_.push_back(&route[i - 1]);
    }
}

/// A leader goes no faster than the slowest of the group, and dawdles for one who has fallen behind.
void Mind::update_pace() const {
    constexpr double straggling = 4;  // m
    const Script& script = *context_->scenario.script;
    double speed = script_->speed * script.moods[mood_].pace;
    for (const std::size_t follower : followers_) {
        const Walker& other = context_->crowd[follower];
        const bool straggles = other.is_walking && (other.spot.position - body().spot.position).norm() > straggling;
        speed = std::min(speed, other.free_speed * (straggles ? 0.4 : 0.9));
    }
    body().free_speed = speed;
    body().attention = script.moods[mood_].attention.value_or(script_->attention);
}

void Mind::set_out(PlaceId place) {
    bound_for_ = place;
    for (const std::size_t follower : followers_) {
        context_->minds[follower].wake();
    }
}

bool Mind::is_turned_away() {
    constexpr double patience = 3;  // s
    const PlaceId barrier = body().barred_by;
    const PlaceAccess& access = context_->access;
    if (barrier == no_place || (access.states()[barrier].is_open && !access.is_full(barrier))) return false;
    if (access.is_within(bound_for_, barrier)) return true;
    if (now() >= next_detour_) {
        next_detour_ = now() + patience;
        context_->planner.find_new_way(person_);
    }
    return false;
}

void Mind::think() {
    context_->wake_times[person_] = infinity;
    if (is_on_errand_ && (clock() >= plan_.until || !context_->access.is_open(plan_.place))) send({});
    if (is_guided_ || !take_steps()) return;
    is_on_errand_ = false;
    if (std::exchange(is_on_own_route_, false)) arrived_at_ = now();
    if (script_->loops) {
        push(script_->route);
        wake();
    } else if (script_->leader) {
        follow(context_->minds[*script_->leader]);
    } else if (routine_) {
        live(*routine_);
    }
}

void Mind::start_over() {
    if (rank_) context_->smart_objects.leave(steps_.back()->index, person_);
    rank_.reset();
    has_begun_step_ = is_placed_ = false;
    context_->crowd.halt(person_);
    wake();
}

void Mind::send(const Route& route) {
    if (is_guided_) return;
    start_over();
    steps_.clear();
    role_depth_ = no_role;
    is_on_own_route_ = is_on_errand_ = false;
    push(route);
}

void Mind::play(const Route& role) {
    start_over();
    role_depth_ = steps_.size();
    push(role);
}

void Mind::set_mood(std::size_t mood) {
    mood_ = mood;
    update_pace();
}

bool Mind::guide_to(const Vec3& point) {
    if (context_->planner.time_to(person_, point) == infinity) return false;
    start_over();
    is_guided_ = true;
    set_out(no_place);
    return context_->planner.send_to(person_, point);
}

void Mind::release() {
    is_guided_ = false;
    start_over();
}

void Mind::describe(PersonState& state) const {
    state.arrived_at = arrived_at_;
    state.bound_for = bound_for_;
    state.mood = static_cast<std::uint16_t>(mood_);
    state.is_guided = is_guided_;
    if (state.activity == Activity::standing && has_begun_step_) state.activity = Activity::waiting;
    if (rank_) state.activity = Activity::queueing;
}

}  // namespace simrob::host
