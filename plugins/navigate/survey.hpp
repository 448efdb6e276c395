// The pose and the obstacles, as exactly as a tight manoeuvre needs them. The other layers' cells and particles are
// too coarse for that.
#pragma once

#include <simrob/navigation/live_map.hpp>
#include <simrob/navigation/scan_map.hpp>

#include "errand.hpp"

namespace navigate {

class Survey {
public:
    /// `errand` must outlive it.
    Survey(const SimrobRobot& robot, const Errand& errand);

    /// Call once a step, from the first on.
    void update(const Perception& now);
    /// Call whenever docking begins, with the deliberative layer's pose.
    void begin(const Pose& estimate, bool is_at_start);

    /// On the map.
    Pose pose() const { return frame_.to_outer(scans_.pose()); }
    /// On the map, up to about `reach` from the robot. `live` adds what sensors other than lasers have found.
    Obstacles obstacles(double reach, const LiveMap& live) const;

private:
    void align_with_map();

    const Errand& errand_;
    Footprint body_;
    ScanMap scans_;
    Pose odometry_;
    Pose frame_;                         ///< of `scans_`, on the map
    std::vector<SurfacePoint> outline_;  ///< of the map's walls, round the goal
    Obstacles walls_;                    ///< the same
    bool trusts_start_ = true;           ///< until the map clearly disagrees, since its cells are less exact
    double disagreement_ = 0;            ///< lately
    bool lasers_see_walls_ = false;
};

}  // namespace navigate
