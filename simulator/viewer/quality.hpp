// How much work a frame may take.
#pragma once

#include <cstddef>

namespace simrob::viewer {

struct Quality {
    int samples;           ///< a pixel, against jagged edges; 0 for none
    int shadow_texels;     ///< along a side of the shadow map
    double shadow_spread;  ///< that side's length, in camera distances
    bool fine_filtering;   ///< of textures and of shadows' edges
    std::size_t lamps;     ///< lit at once, besides the sun
};

inline constexpr Quality best_quality{4, 4096, 8, true, 8};
inline constexpr Quality light_quality{0, 1024, 4, false, 3};

}  // namespace simrob::viewer
