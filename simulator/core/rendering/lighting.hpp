// Chooses the lights that a frame is lit by, from those of the world's meshes.
#pragma once

#include <vector>

#include "core/model/world.hpp"

namespace simrob::host {

/// A point or spot light, in the world frame. It casts no shadows.
struct Lamp {
    Vec3 position;
    Vec3 direction;
    Colour colour;
    double cone = 0;   ///< a spot's full angle; 0 if it shines every way
    double reach = 0;  ///< the distance at which half of its light is left
    double strength = 1;
};

struct Lighting {
    explicit Lighting(const World& world);

    /// The `count` lamps nearest to a point. Those about to give way to another are dimmed, so that none blinks.
    std::vector<Lamp> lamps_near(const Vec3& point, std::size_t count) const;

    Vec3 sun_direction = Vec3(-0.28, -0.56, -0.78).normalized();  ///< in which its light travels
    Colour sun_colour{1, 0.97F, 0.91F};
    std::vector<Lamp> lamps;
};

}  // namespace simrob::host
