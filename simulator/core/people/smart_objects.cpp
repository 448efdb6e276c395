#include "core/people/smart_objects.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {

MovingBody& driven_object(WorldState& world_state, const std::string& name) {
    const auto found = std::ranges::find_if(world_state.objects, [&](const MovingBody& body) {
        return body.glide && world_state.object_of(body).name == name;
    });
    if (found == world_state.objects.end())
        throw InputError({}, "'" + name + "' belongs to a lift or to traffic, and has to stay");
    return *found;
}

SmartObjects::SmartObjects(SmartObjectsState& state, WorldState& world_state, PlaceAccess& access)
    : world_state_(world_state),
      access_(access),
      scripts_(world_state.scenario().script->smart_objects),
      state_(state) {}

void SmartObjects::start() {
    state_.states.resize(scripts_.size());
    state_.running.resize(scripts_.size());
    for (std::size_t smart_object = 0; smart_object < scripts_.size(); ++smart_object) {
        take_effect(smart_object, 0);
    }
}

void SmartObjects::move_objects(std::size_t smart_object, double time) {
    for (const SmartObjectScript::Move& move : state_of(smart_object).moves) {
        for (MovingBody& moving_object : world_state_.objects) {
            const Object& object = world_state_.object_of(moving_object);
            if (object.name != move.object) continue;
            moving_object.glide = Glide{moving_object.pose.position, object.geom.pose.position + move.offset, time,
                                        scripts_[smart_object].speed};
        }
    }
}

void SmartObjects::move_objects_again(double time) {
    for (std::size_t smart_object = 0; smart_object < scripts_.size(); ++smart_object) {
        move_objects(smart_object, time);
    }
}

void SmartObjects::take_effect(std::size_t smart_object, double time) {
    state_.running[smart_object].since = time;
    state_.running[smart_object].is_new = true;
    for (const PlaceId place : state_of(smart_object).holds) {
        access_.hold(place, true);
    }
    move_objects(smart_object, time);
}

void SmartObjects::set_state(std::size_t smart_object, std::size_t state, double time) {
    for (const PlaceId place : state_of(smart_object).holds) {
        access_.hold(place, false);
    }
    state_.states[smart_object] = static_cast<std::uint32_t>(state);
    take_effect(smart_object, time);
}

bool SmartObjects::is_due(const SmartObjectScript::Transition& transition, const Running& running,
                          const Situation& situation) {
    return situation.now.time + time_tolerance >= running.since + transition.after &&
           (running.is_user_ready || !transition.needs_user) &&
           (transition.when.empty() || !meeting_all(situation, transition.when).empty()) &&
           meeting_all(situation, transition.unless).empty();
}

void SmartObjects::advance(const Situation& situation, std::vector<DueActions>& due_actions) {
    for (std::size_t smart_object = 0; smart_object < scripts_.size(); ++smart_object) {
        Running& running = state_.running[smart_object];
        const auto& next = state_of(smart_object).next;
        const auto taken = std::ranges::find_if(next, [&](const auto& one) { return is_due(one, running, situation); });
        if (taken != next.end() && !running.is_new) set_state(smart_object, taken->to, situation.now.time);
        const SmartObjectScript::State& state = state_of(smart_object);
        if (std::exchange(running.is_new, false)) {
            due_actions.push_back(
                {&state.then, {running.queue.begin(), running.queue.begin() + (running.is_user_ready ? 1 : 0)}});
        }
        if (running.is_user_ready && state.releases_user) leave(smart_object, running.queue.front());
    }
}

void SmartObjects::leave(std::size_t smart_object, std::size_t person) {
    if (rank_of(smart_object, person) == 0) state_.running[smart_object].is_user_ready = false;
    std::erase(state_.running[smart_object].queue, person);
}

std::optional<std::size_t> SmartObjects::rank_of(std::size_t smart_object, std::size_t person) const {
    const std::vector<std::size_t>& queue = state_.running[smart_object].queue;
    const auto found = std::ranges::find(queue, person);
    return found != queue.end() ? std::optional<std::size_t>(found - queue.begin()) : std::nullopt;
}

}  // namespace simrob::host
