// One square of the walkable surface, from triangles to Detour's polygons.
#pragma once

#include <DetourAlloc.h>

#include "core/people/tile_survey.hpp"

namespace simrob::host {

struct TileRecipe {
    int cells = 0;    ///< along a side
    int erosion = 0;  ///< cells to keep from walls and drops
    double headroom = 0;
    Location blame;
};

struct Tile {
    std::unique_ptr<unsigned char, void (*)(void*)> data{nullptr, dtFree};  ///< null if nothing in it is walkable
    int size = 0;
    std::vector<PlaceId> places;  ///< by polygon, and no_place for each link after those
};

/// `frame` gives its origin and its order.
Tile build_tile(const TileSurvey& survey, const TileRecipe& recipe, std::span<const Place> places,
                const Navmesh& frame);

}  // namespace simrob::host
