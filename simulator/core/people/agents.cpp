#include "core/people/agents.hpp"

#include <algorithm>
#include <utility>

#include "core/people/start_checks.hpp"

namespace simrob::host {

namespace {

CrowdState& started_crowd(AgentsState& state, const WorldState& world_state, Walkable& surface, PlaceAccess& access) {
    if (state.crowd) return *state.crowd;
    const std::vector<Spot> spots = starting_spots(world_state, surface, access);
    check_reachability(world_state.scenario(), surface, spots);
    return state.crowd.emplace(world_state, surface, spots);
}

}  // namespace

Agents::Agents(AgentsState& state, const Surroundings& around, const Situation& situation, const Rules& rules,
               SmartObjects& smart_objects)
    : state_(state),
      surface_(*around.world_state.model, *state.navmesh, state.place_costs),
      crowd_(started_crowd(state, around.world_state, surface_, around.access), surface_, around),
      hazards_(state.hazards, *around.world_state.scenario().script, surface_),
      cognition_(state.cognition, around.world_state, crowd_, around.access, hazards_),
      planner_(around.world_state.scenario(), surface_, around.access, crowd_, cognition_),
      context_{around.world_state.scenario(),
               situation,
               around.access,
               rules,
               smart_objects,
               state.queues,
               surface_,
               crowd_,
               planner_,
               cognition_,
               hazards_,
               nullptr,
               state.minds,
               state.wake_times} {
    const Scenario& scenario = around.world_state.scenario();
    if (const std::optional<EvacuationScript>& script = scenario.script->evacuation)
        context_.evacuation = &evacuation_.emplace(state.evacuation, scenario, *script, crowd_, surface_, hazards_);
    if (!state.minds.empty()) return;
    state.minds.reserve(crowd_.size());
    state.wake_times.resize(crowd_.size());
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        state.minds.emplace_back(scenario, person);
        mind(person).start();
    }
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        if (const auto leader = scenario.script->people[person].leader) mind(*leader).add_follower(person);
    }
}

void Agents::start_over() {
    state_.queues.clear();
    hazards_.start_over();
    crowd_.find_footing();
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        mind(person).start_over();
    }
}

void Agents::step(double time) {
    for (const std::uint32_t person : crowd_.news()) {
        state_.wake_times[person] = time;
        if (crowd_[person].is_under_way() && crowd_[person].wants_new_way) planner_.find_new_way(person);
    }
    if (evacuation_) {
        hazards_.advance(time);
        for (const std::uint32_t person : evacuation_->advance(time)) {
            state_.wake_times[person] = time;
        }
    }
    for (const Cognition::Look& look : cognition_.advance(time)) {
        mind(look.person).heed(look.news);
    }
    const std::vector<double>& wakes = state_.wake_times;
    const auto is_due = [time](double wake_time) { return wake_time <= time; };
    for (auto due = wakes.begin(); (due = std::find_if(due, wakes.end(), is_due)) != wakes.end(); ++due) {
        mind(due - wakes.begin()).think();
    }
    crowd_.step(time);
}

void Agents::wake_all() const {
    for (std::size_t person = 0; person < crowd_.size(); ++person) {
        mind(person).wake();
    }
}

void Agents::perform(const Action& action, const std::vector<std::size_t>& subjects, double time) {
    using Kind = Action::Kind;
    const std::vector<std::size_t>& people = action.people ? *action.people : subjects;
    if (action.kind == Kind::call) call(context_.scenario.script->beacons[action.target]);
    if (action.kind == Kind::alarm && evacuation_) evacuation_->sound_alarm(time);
    if (action.kind == Kind::start) hazards_.start(action.target, time);
    if (action.kind == Kind::witness) {
        if (subjects.empty()) cognition_.witness(action.occurrence, people, std::nullopt);
        for (const std::size_t subject : subjects) {
            cognition_.witness(action.occurrence, people, subject);
        }
    }
    for (const std::size_t person : people) {
        if (action.kind == Kind::send) mind(person).send(action.route);
        if (action.kind == Kind::pause) mind(person).interrupt(action.route);
        if (action.kind == Kind::mood) mind(person).set_mood(action.value);
    }
}

void Agents::call(const Beacon& beacon) {
    const Vec3 at = beacon.at.point.value_or(Vec3::Zero());
    std::optional<std::size_t> chosen;
    double soonest = infinity;
    for (const std::size_t person : beacon.candidates) {
        const double distance = (crowd_[person].spot.position - at).head<2>().norm();
        if (!mind(person).is_free() || distance > beacon.within || distance / crowd_[person].free_speed >= soonest)
            continue;
        if (const double time = planner_.time_to(person, at); time < soonest)
            std::tie(chosen, soonest) = std::pair(person, time);
    }
    if (chosen) mind(*chosen).play(beacon.role);
}

void Agents::describe(std::vector<PersonState>& people, double time) const {
    people.resize(crowd_.size());
    for (std::size_t person = 0; person < people.size(); ++person) {
        people[person] = crowd_.state_at(person, time);
        mind(person).describe(people[person]);
    }
}

}  // namespace simrob::host
