// Finds the pose at which a laser's scan lies best on known points.
#pragma once

#include <functional>
#include <simrob/navigation/obstacles.hpp>
#include <simrob/navigation/particle_filter.hpp>

namespace simrob::navigation {

/// The flat bits of what a scan shows within `range`, in the robot's frame. Each is fitted to the echoes that lie up to
/// `reach` to each side, or farther if the laser is noisy.
std::vector<SurfacePoint> surfaces_in(const Sweep& scan, double reach, double range);

struct ScanMatch {
    Pose pose;
    double partners = 0;  ///< how many of the surfaces fitted
};

/// Iterative closest points, along the surfaces' normals. `nearest` gives the known point for one of the scan, if there
/// is one, and `noise` is how far apart they usually lie. In a direction that the scan leaves open, `guess` holds.
ScanMatch match_surfaces(const std::vector<SurfacePoint>& surfaces, const Pose& guess, const Spread& doubt,
                         double noise, const std::function<std::optional<Vec>(Vec)>& nearest);

}  // namespace simrob::navigation
