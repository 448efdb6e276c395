// Runs the smart objects' state machines, and keeps their queues.
#pragma once

#include "core/people/place_access.hpp"
#include "core/people/rules.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

struct SmartObjectsState {
    struct Running {
        double since = 0;
        bool is_new = true;  ///< its state's actions are still to be done
        std::vector<std::size_t> queue;
        bool is_user_ready = false;
    };

    std::vector<std::uint32_t> states;
    std::vector<Running> running;
};

/// The one of that name. Throws InputError if the world has none that is driven.
MovingBody& driven_object(WorldState& world_state, const std::string& name);

class SmartObjects {
public:
    /// All must outlive it.
    SmartObjects(SmartObjectsState& state, WorldState& world_state, PlaceAccess& access);

    /// Puts each in its first state.
    void start();

    const std::vector<std::uint32_t>& states() const { return state_.states; }
    void set_state(std::size_t smart_object, std::size_t state, double time);
    /// Each takes at most one transition.
    void advance(const Situation& situation, std::vector<DueActions>& due_actions);
    /// After the world's objects were replaced.
    void move_objects_again(double time);

    void join(std::size_t smart_object, std::size_t person) { state_.running[smart_object].queue.push_back(person); }
    void leave(std::size_t smart_object, std::size_t person);
    /// 0 for its user, and nothing for one who is not in its queue.
    std::optional<std::size_t> rank_of(std::size_t smart_object, std::size_t person) const;
    std::size_t queue_length(std::size_t smart_object) const { return state_.running[smart_object].queue.size(); }
    void note_user_ready(std::size_t smart_object) { state_.running[smart_object].is_user_ready = true; }

private:
    using Running = SmartObjectsState::Running;

    const SmartObjectScript::State& state_of(std::size_t smart_object) const {
        return scripts_[smart_object].states[state_.states[smart_object]];
    }
    void take_effect(std::size_t smart_object, double time);
    void move_objects(std::size_t smart_object, double time);
    static bool is_due(const SmartObjectScript::Transition& transition, const Running& running,
                       const Situation& situation);

    WorldState& world_state_;
    PlaceAccess& access_;
    std::span<const SmartObjectScript> scripts_;
    SmartObjectsState& state_;
};

}  // namespace simrob::host
