// What moves the robots and objects of a world.
#pragma once

#include <memory>

#include "core/model/thread_team.hpp"
#include "core/physics/world_state.hpp"

namespace simrob::host {

class Engine {
public:
    virtual ~Engine() = default;

    /// Advances the world state by one of its scenario's steps, from `time`.
    virtual void step(double time) = 0;
};

/// For a new run, an engine stands the robots on the ground, and refuses any without room.
enum class EngineStart { new_run, handed_over };

/// The engine that the world's scenario names. The size of the team makes no difference to its results.
std::unique_ptr<Engine> make_engine(WorldState& world_state, ThreadTeam& team,
                                    EngineStart start = EngineStart::new_run);

// The kinds, each in its own file.
std::unique_ptr<Engine> make_ode_engine(WorldState& world_state, ThreadTeam& team, EngineStart start);
std::unique_ptr<Engine> make_kinematic_engine(WorldState& world_state, ThreadTeam& team, EngineStart start);

}  // namespace simrob::host
