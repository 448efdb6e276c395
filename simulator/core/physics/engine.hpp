// What moves the robots and objects of a world.
#pragma once

#include "core/model/parallel.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

/// It holds working memory only. All that lasts from one step to the next is in the world's state.
class Engine {
public:
    virtual ~Engine() = default;
    /// Advances the world by one of its scenario's steps, from `time`.
    virtual void step(double time) = 0;
};

/// For a new run: stands the robots on the ground as the scenario's engine needs, and refuses any without room.
void place_robots(WorldState& world_state);

/// The engine that the scenario names. `people` may be null. The number of threads makes no difference to its results.
/// Make it anew whenever the state has been replaced, or its objects have.
std::unique_ptr<Engine> make_engine(WorldState& world_state, Pedestrians* people, ThreadGroup& threads);

// Each engine is in its own file.
void place_for_ode(WorldState& world_state);
std::unique_ptr<Engine> make_ode_engine(WorldState& world_state, Pedestrians* people, ThreadGroup& threads);
void place_for_kinematic(WorldState& world_state);
std::unique_ptr<Engine> make_kinematic_engine(WorldState& world_state, Pedestrians* people, ThreadGroup& threads);

}  // namespace simrob::host
