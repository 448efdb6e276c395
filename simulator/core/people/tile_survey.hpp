// What Recast has to be given for one square of the walkable surface.
#pragma once

#include "core/people/navmesh.hpp"

namespace simrob::host {

/// What there is in a square of the world, and a little around it.
struct TileSurvey {
    Eigen::Vector2i index;
    Bounds box;
    std::vector<Triangle> triangles;
    std::vector<PlacedShape> solids;  ///< whose triangles alone would leave a floor inside them
    std::vector<PlaceId> places;      ///< each before those that it holds
    std::vector<unsigned> links;      ///< as NavmeshOrder::links
    bool is_plain = true;             ///< only level floor, and no place's edge
};

class Surveyor {
public:
    /// All must outlive it.
    Surveyor(const World& world, const StaticGeometry& geometry, const NavmeshOrder& order);

    TileSurvey survey(const Eigen::Vector2i& index, const Bounds& box) const;

private:
    const StaticGeometry& geometry_;
    const NavmeshOrder& order_;
    std::span<const Place> places_;
    std::vector<std::pair<Bounds, PlacedShape>> solids_;
    std::vector<std::pair<Eigen::AlignedBox2d, PlaceId>> outlines_;  ///< the largest first
};

}  // namespace simrob::host
