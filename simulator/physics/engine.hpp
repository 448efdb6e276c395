// What moves the robots and objects of an arena.
#pragma once

#include <memory>

#include "model/thread_team.hpp"
#include "physics/arena.hpp"

namespace simrob {

class Engine {
public:
    virtual ~Engine() = default;

    /// Advances the arena by one of its scenario's steps, from `time`.
    virtual void step(double time) = 0;
};

/// For a new run, an engine stands the robots on the ground, and refuses any without room.
enum class EngineStart { new_run, handed_over };

/// The engine that the arena's scenario names. The size of the team makes no difference to its results.
std::unique_ptr<Engine> make_engine(Arena& arena, ThreadTeam& team, EngineStart start = EngineStart::new_run);

// The kinds, each in its own file.
std::unique_ptr<Engine> make_ode_engine(Arena& arena, ThreadTeam& team, EngineStart start);
std::unique_ptr<Engine> make_kinematic_engine(Arena& arena, ThreadTeam& team, EngineStart start);

}  // namespace simrob
