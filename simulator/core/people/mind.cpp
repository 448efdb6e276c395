#include "core/people/mind.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {

MindState::MindState(const Scenario& scenario, std::size_t person)
    : chance(scenario.seed, "mind/" + scenario.world.population.people[person].name) {
    const PersonScript& script = scenario.script->people[person];
    mood = script.mood;
    is_guided = script.is_guided;
    is_on_own_route = !script.route.empty() && !script.loops;
}

void Mind::start() {
    static const Profile of_nobody{.bedtime = day_length};
    const Scenario& scenario = context_->scenario;
    if (script_->home && !script_->leader) {
        self_.plan.place = script_->home->places.front();
        self_.routine.emplace(script_->profile ? scenario.script->profiles[*script_->profile] : of_nobody,
                              scenario.world.population.places, self_.plan.place,
                              RandomStream(scenario.seed, "day/" + scenario.world.population.people[person_].name));
        self_.is_placed = body().place == self_.plan.place && script_->route.empty();
    }
    self_.bound_for = body().place == self_.plan.place ? self_.plan.place : no_place;
    push(script_->route);
    update_pace();
}

void Mind::add_follower(std::size_t follower) {
    self_.followers.push_back(follower);
    update_pace();
}

void Mind::remove_follower(std::size_t follower) {
    std::erase(self_.followers, follower);
    update_pace();
}

void Mind::wake_in(double seconds) const {
    double& time = context_->wake_times[person_];
    time = std::min(time, now() + seconds - time_tolerance);
}

void Mind::push(const Route& route) {
    for (std::size_t i = route.size(); i > 0; --i) {
        self_.steps.push_back(&route[i - 1]);
    }
}

/// A leader goes no faster than the slowest of the group, and dawdles for one who has fallen behind.
void Mind::update_pace() const {
    constexpr double straggling = 4;  // m
    const Script& script = *context_->scenario.script;
    const Feelings* feelings = context_->cognition.is_on() ? &context_->cognition[person_].feelings : nullptr;
    double speed = script_->speed * script.moods[self_.mood].pace * (feelings != nullptr ? feelings->pace() : 1);
    for (const std::size_t follower : self_.followers) {
        const Walker& other = context_->crowd[follower];
        if (other.is_lost()) continue;
        const bool straggles = other.is_walking && (other.spot.position - body().spot.position).norm() > straggling;
        speed = std::min(speed, other.free_speed * (straggles ? 0.4 : 0.9));
    }
    body().free_speed = speed;
    body().attention = feelings != nullptr && (*feelings)[Emotion::fear] > 0.3
                           ? 1
                           : script.moods[self_.mood].attention.value_or(script_->attention);
    body().wariness = feelings != nullptr ? feelings->wariness() : 1;
}

void Mind::set_out(PlaceId place) {
    self_.bound_for = place;
    for (const std::size_t follower : self_.followers) {
        Mind(*context_, follower).wake();
    }
}

bool Mind::is_turned_away() {
    constexpr double patience = 3;  // s
    const PlaceId barrier = body().barred_by;
    const PlaceAccess& access = context_->access;
    if (barrier == no_place || (access.states()[barrier].is_open && !access.is_full(barrier))) return false;
    context_->cognition.turn_away(person_, barrier, now());
    if (access.is_within(self_.bound_for, barrier)) return true;
    if (now() >= self_.next_detour) {
        self_.next_detour = now() + patience;
        context_->planner.find_new_way(person_);
    }
    return false;
}

void Mind::think() {
    context_->wake_times[person_] = infinity;
    if (body().is_lost()) return;
    if (Evacuation* evacuation = context_->evacuation; evacuation != nullptr && !self_.is_guided) {
        const double wait = (*evacuation)[person_].moves_at - now();
        if (wait <= time_tolerance) return evacuate(*evacuation);
        wake_in(wait);
    }
    if (self_.is_on_errand && (clock() >= self_.plan.until || !context_->access.is_open(self_.plan.place))) send({});
    if (self_.is_guided || !take_steps()) return;
    self_.is_on_errand = false;
    if (std::exchange(self_.is_on_own_route, false)) self_.arrived_at = now();
    if (script_->loops) {
        push(script_->route);
        wake();
    } else if (script_->leader) {
        follow(Mind(*context_, *script_->leader));
    } else if (self_.routine) {
        live(*self_.routine);
    }
}

void Mind::heed(const News& news) {
    static const Route approach{{.kind = Step::Kind::approach}, {.kind = Step::Kind::wait, .wait = {6, 12}}};
    static const Route retreat{{.kind = Step::Kind::retreat}, {.kind = Step::Kind::wait, .wait = {1, 3}}};
    constexpr double shock = 1;  // s, for which someone stands who has just learnt of a hazard
    Cognition& cognition = context_->cognition;
    update_pace();
    if (news.is_called) context_->evacuation->alert(person_, now());
    if (news.is_any || (news.is_called && !is_evacuating())) wake();
    if (news.bars_a_way && body().is_under_way()) context_->planner.find_new_way(person_);
    body().shuns.reset();
    for (std::size_t hazard = 0; hazard < context_->hazards.size(); ++hazard) {
        const Memory::Entry* known = cognition.recall(person_, Topic::of_hazard(hazard));
        if (known == nullptr) continue;
        context_->evacuation->alert(person_, now() + shock);
        if (!is_evacuating()) wake();
        if (cognition.has_in_sight(person_, known->topic)) body().shuns = known->position.head<2>();
    }

    const std::optional<Impulse> impulse = std::exchange(cognition[person_].impulse, std::nullopt);
    if (!impulse || self_.is_guided || is_evacuating() || self_.rank || body().mobility != Mobility::on_foot) return;
    while (!self_.steps.empty() && (self_.steps.back() == approach.data() || self_.steps.back() == &approach.back() ||
                                    self_.steps.back() == retreat.data() || self_.steps.back() == &retreat.back()))
        self_.steps.pop_back();
    self_.focus = impulse->focus;
    interrupt(impulse->approaches ? approach : retreat);
}

void Mind::start_over() {
    stop_searching();
    if (self_.rank) context_->smart_objects.leave(self_.steps.back()->index, person_);
    self_.rank.reset();
    self_.has_begun_step = self_.is_placed = false;
    context_->crowd.halt(person_);
    wake();
}

void Mind::drop_steps() {
    start_over();
    self_.steps.clear();
    self_.role_depth = no_role;
    self_.is_on_own_route = self_.is_on_errand = false;
}

void Mind::send(const Route& route) {
    if (self_.is_guided || is_evacuating()) return;
    drop_steps();
    push(route);
}

void Mind::play(const Route& role) {
    start_over();
    self_.role_depth = self_.steps.size();
    push(role);
}

void Mind::interrupt(const Route& route) {
    if (self_.is_guided || is_evacuating()) return;
    start_over();
    push(route);
}

void Mind::set_mood(std::size_t mood) {
    self_.mood = mood;
    update_pace();
}

bool Mind::guide_to(const Vec3& point) {
    if (context_->planner.time_to(person_, point) == infinity) return false;
    if (!self_.is_guided) start_over();  // one who is steered by keys keeps their speed
    self_.is_guided = true;
    set_out(no_place);
    return context_->planner.send_to(person_, point);
}

void Mind::release() {
    self_.is_guided = false;
    start_over();
}

void Mind::describe(PersonState& state) const {
    state.arrived_at = self_.arrived_at;
    state.bound_for = self_.bound_for;
    state.mood = static_cast<std::uint16_t>(self_.mood);
    state.is_guided = self_.is_guided;
    const bool is_at_a_step = self_.has_begun_step && self_.steps.back()->kind != Step::Kind::go;
    if (state.activity == Activity::standing && is_at_a_step) state.activity = Activity::waiting;
    if (self_.rank) state.activity = Activity::queueing;
    if (self_.search && body().mobility == Mobility::on_foot) state.activity = Activity::searching;
    // Someone who only passes through a place does not sit down.
    const bool goes_on = !self_.steps.empty() && self_.steps.back()->kind == Step::Kind::go;
    if (const Seat* seat = context_->crowd.seat_under(person_); seat != nullptr && !goes_on && !self_.rank) {
        state.position.head<2>() = seat->feet.head<2>();
        state.yaw = seat->yaw;
        state.is_seated = true;
    }
    if (context_->cognition.is_on()) state.emotion = context_->cognition[person_].feelings.strongest();
}

}  // namespace simrob::host
