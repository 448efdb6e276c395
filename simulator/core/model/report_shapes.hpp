// A controller's report as shapes in the world, for whatever draws it.
#pragma once

#include "core/model/math.hpp"
#include "core/model/signals.hpp"

namespace simrob::host {

struct ReportFrames {
    Pose robot;  ///< when it made the report
    Pose start;  ///< level

    /// In the world. What is flat in the world's frame lies on the floor that the robot started on.
    Pose pose_of(ReportFrame frame, bool is_flat) const;
};

/// The closed outlines, in the world, of a drawing's ellipses. Each holds 95% of its normal distribution.
std::vector<std::vector<Vec3>> ellipses_of(const Drawing& drawing, const ReportFrames& frames);

/// Neighbouring cells of a grid that are alike.
struct GridStrip {
    std::array<Vec3, 4> corners;  ///< in the world, anticlockwise
    bool is_occupied = false;     ///< otherwise free
};

/// Without the unknown cells. A large grid is made coarser, with occupied cells winning.
std::vector<GridStrip> strips_of(const ReportedGrid& grid, const ReportFrames& frames);

}  // namespace simrob::host
