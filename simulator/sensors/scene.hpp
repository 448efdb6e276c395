// What the sensors of all robots share.
#pragma once

#include "sensors/air.hpp"
#include "sensors/ether.hpp"
#include "sensors/moving_shapes.hpp"

namespace simrob {

struct Scene {
    /// The arena must outlive the scene.
    explicit Scene(const Arena& whole) : arena(whole), moving(whole) {}

    const Arena& arena;
    MovingShapes moving;
    Air air;
    Ether ether;
    double time = 0;
    std::size_t reading_values = 0;  ///< of all the sensors that have been built

    /// Call when the arena has moved on.
    void advance_to(double now) {
        time = now;
        moving.invalidate();
        air.forget_faded(now);
    }
};

}  // namespace simrob
