// What a walker carries from one decision to the next, and whether they are getting anywhere.
#pragma once

#include "core/people/crowd_grid.hpp"

namespace simrob::host {

/// People decide this often. Seconds.
inline constexpr double decision_period = 0.1;

struct Gait {
    double speed = 0;
    double density = 0;               ///< of the crowd ahead, in people a square metre, smoothed
    double frustration = 0;           ///< seconds of getting nowhere, less those of getting on
    Vec2 anchor = Vec2::Zero();       ///< the last point that they got well away from where they were before
    double stuck_for = 0;             ///< seconds since then
    double dithered = 0;              ///< metres walked since then
    Vec2 wide_anchor = Vec2::Zero();  ///< as `anchor`, for those who pace to and fro by more than a step
    double paced = 0;                 ///< metres walked since then

    /// `self` has just moved, at its velocity. To and fro before an obstacle is no progress.
    void note_progress(const Pedestrian& self, double free_speed, bool is_evading);
    /// Then they step from corner to corner exactly, whatever walls and bystanders make them feel.
    bool is_stuck() const { return dithered > 1.5 || paced > 12 || stuck_for > 10; }
};

}  // namespace simrob::host
