// The echoes that do not come straight back: second bounces, corners, and the pulses of other sonars.
//
// A pulse is a bundle of rays. A surface that a ray strikes squarely enough for its roughness scatters it, and any
// other mirrors it. A sonar hears a reflection if some facet of that surface, tilted no more than its roughness allows,
// would mirror the ray towards it. It takes whatever arrives first for its own echo.
#pragma once

#include "core/geometry/echo_finder.hpp"
#include "core/sensors/view.hpp"

namespace simrob::host {

/// A smooth surface still echoes this far from its normal, because the wave is not a ray.
inline constexpr double smooth_incidence = 5 * degree;

/// Rays in the sonar's frame, close enough that a flat mirror's echo cannot fall between them.
std::vector<Vec3> rays_for(double half_angle);

/// Follows a pulse from the view's pose. `sender` tells a robot's sonars apart.
Ping send_ping(const View& view, const Pulse& pulse, std::span<const Vec3> rays, std::size_t sender);

/// A sonar that has just fired.
struct Listener {
    const View& view;
    const Pulse& pulse;
    double min_range;  ///< it is deaf to other echoes until one could come from this far
    std::size_t identity;

    /// The range that it would read from a ping, or `nearest` if that is no farther.
    double hear(const Ping& ping, double nearest) const;
};

}  // namespace simrob::host
