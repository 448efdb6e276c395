// What the sensors of all robots share.
#pragma once

#include "core/sensors/moving_shapes.hpp"
#include "core/sensors/radio_channels.hpp"
#include "core/sensors/sound_field.hpp"

namespace simrob::host {

struct Scene {
    /// The world state must outlive the scene.
    explicit Scene(const WorldState& whole) : world_state(whole), moving(whole) {}

    const WorldState& world_state;
    MovingShapes moving;
    SoundField sound;
    RadioChannels radio;
    double time = 0;
    std::size_t reading_values = 0;  ///< of all the sensors that have been built

    /// Call when the world state has moved on.
    void advance_to(double now) {
        time = now;
        moving.invalidate();
        sound.forget_faded(now);
    }
};

}  // namespace simrob::host
