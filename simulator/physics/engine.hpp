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
};

/// The engine that the arena's scenario names. It stands the robots on the ground, and refuses any without room.
std::unique_ptr<Engine> make_engine(Arena& arena);

// The kinds, each in its own file.
std::unique_ptr<Engine> make_ode_engine(Arena& arena);
std::unique_ptr<Engine> make_kinematic_engine(Arena& arena);

}  // namespace simrob
