// How much work a frame may take.
#pragma once

#include <cstddef>

namespace simrob::host::viewer {

struct Quality {
    int samples;           ///< a pixel, against jagged edges; 0 for none
    int shadow_texels;     ///< along a side of the shadow map; 0 for none, and the cheapest shading
    double shadow_spread;  ///< that side's length, in camera distances
    bool fine_filtering;   ///< of textures and of shadows' edges
    std::size_t lamps;     ///< lit at once, besides the sun

    bool has_shadows() const { return shadow_texels > 0; }
};

inline constexpr Quality best_quality{4, 4096, 8, true, 8};
inline constexpr Quality light_quality{0, 1024, 4, false, 3};
inline constexpr Quality low_quality{0, 0, 0, false, 0};

}  // namespace simrob::host::viewer
