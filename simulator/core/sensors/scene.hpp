// What the sensors of all robots share.
#pragma once

#include "core/sensors/moving_shapes.hpp"
#include "core/sensors/radio_channels.hpp"
#include "core/sensors/sound_field.hpp"

namespace simrob::host {

/// What is under way between sensors. It is part of the state.
struct Media {
    SoundField sound;
    RadioChannels radio;
};

struct Scene {
    /// All must outlive the scene. `people` may be null.
    Scene(const WorldState& whole, Media& shared, const Pedestrians* people = nullptr)
        : world_state(whole), media(shared), moving(whole, people) {}

    const WorldState& world_state;
    Media& media;
    MovingShapes moving;
    Pedestrians* population = nullptr;  ///< also where there are smart objects, and no people
    double time = 0;
    std::size_t reading_values = 0;  ///< of all the sensors that have been built

    PopulationState population_state() const { return population != nullptr ? population->state() : PopulationState(); }

    /// Call when the world state has moved on.
    void advance_to(double now) {
        time = now;
        moving.invalidate();
        media.sound.forget_faded(now);
    }
};

}  // namespace simrob::host
