// One square of the walkable surface, from triangles to Detour's polygons.
#pragma once

#include <DetourAlloc.h>

#include "core/people/navmesh.hpp"

namespace simrob::host {

/// What there is in a square of the world, and a little around it.
struct TileSurvey {
    Eigen::Vector2i index;
    Bounds box;
    std::vector<Triangle> triangles;
    std::vector<PlacedShape> solids;  ///< whose triangles alone would leave a floor inside them
    std::vector<PlaceId> places;      ///< each before those that it holds
    bool is_plain = true;             ///< only level floor, and no place's edge
};

/// `places` are as largest_first gives them.
TileSurvey survey_tile(const Eigen::Vector2i& index, const Bounds& box, const World& world,
                       const StaticGeometry& geometry, std::span<const PlaceId> places);

struct TileRecipe {
    int cells = 0;    ///< along a side
    int erosion = 0;  ///< cells to keep from walls and drops
    double headroom = 0;
    Location blame;
};

struct Tile {
    std::unique_ptr<unsigned char, void (*)(void*)> data{nullptr, dtFree};  ///< null if nothing in it is walkable
    int size = 0;
    std::vector<PlaceId> places;  ///< by polygon
};

/// `frame` gives only its origin.
Tile build_tile(const TileSurvey& survey, const TileRecipe& recipe, std::span<const Place> places,
                const Navmesh& frame);

}  // namespace simrob::host
