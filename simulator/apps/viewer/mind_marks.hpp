// What one person sees and remembers, drawn over the scene.
#pragma once

#include "apps/viewer/sketch.hpp"
#include "core/model/population.hpp"

namespace simrob::host::viewer {

inline constexpr Colour seen_colour{0.45F, 0.88F, 0.55F};
inline constexpr Colour remembered_colour{0.35F, 0.82F, 1};
inline constexpr Colour unavailable_colour{1, 0.5F, 0.42F};

Colour colour_of(const Awareness::Recollection& memory);

/// The edge of their field of view, a line to all that they see, and a ring where they remember the rest.
void sketch_mind(Sketch& sketch, const Awareness& mind, const Person& person, const PersonState& now);

}  // namespace simrob::host::viewer
