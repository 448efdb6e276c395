// What moves the robots and objects of an arena.
#pragma once

#include <memory>

#include "physics/arena.hpp"

namespace simrob {

class Engine {
public:
    virtual ~Engine() = default;

    /// Advances the arena by one of its scenario's steps, from `time`.
    virtual void step(double time) = 0;
    /// Leaves in the arena all that another engine needs to go on from here.
    virtual void hand_over() {}
};

/// For a new run, an engine stands the robots on the ground, and refuses any without room.
enum class EngineStart { new_run, handed_over };

/// The engine that the arena's scenario names.
std::unique_ptr<Engine> make_engine(Arena& arena, EngineStart start = EngineStart::new_run);

// The kinds, each in its own file.
std::unique_ptr<Engine> make_ode_engine(Arena& arena, EngineStart start);
std::unique_ptr<Engine> make_kinematic_engine(Arena& arena, EngineStart start);

}  // namespace simrob
