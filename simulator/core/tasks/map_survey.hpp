// What a robot could see of a world, and how well a map of its own agrees with that.
#pragma once

#include "core/model/signals.hpp"
#include "core/model/world.hpp"

namespace simrob::host {

/// Each is a share.
struct MapScores {
    double walls_found = 0;  ///< of the walls, those with an occupied cell near them
    double free_found = 0;   ///< of the open floor, that which is marked free
    double walls_right = 0;  ///< of the occupied cells, those with a wall near them

    double least() const { return std::min({walls_found, free_found, walls_right}); }
};

class MapSurvey {
public:
    struct Settings {
        Pose start;
        Bounds robot;       ///< its extent
        double height = 0;  ///< of the slice, in the world
        double range = 0;
        double within = 0;                        ///< how near is near
        std::optional<Eigen::AlignedBox2d> area;  ///< by default, around all that is fixed

        double cell() const { return within / 2; }
    };

    /// Looks all round from each place that the robot can drive to. Only fixed objects count.
    MapSurvey(const World& world, const Settings& settings);

    /// `frame` is that of the grid's origin, in the world.
    MapScores score(const ReportedGrid& grid, const Pose& frame) const;

private:
    using Mask = std::vector<char>;  ///< by cell

    Vec2 centre_of(std::size_t cell) const;
    std::optional<std::size_t> cell_at(const Vec2& place) const;
    /// With every cell whose centre is within `reach` of one of its own.
    Mask grown(const Mask& mask, double reach) const;
    Mask find_reachable(const Mask& in_the_way, const Settings& settings) const;
    void look_from(const Vec2& eye, double range);

    OccupancyMap truth_;
    double within_;
    Eigen::AlignedBox2d area_;
    Mask is_wall_;
    Mask is_near_wall_;
    Mask is_seen_;
};

}  // namespace simrob::host
