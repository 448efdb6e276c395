#include "driving.hpp"

#include <algorithm>

namespace park {

double follow_line(const Pose& pose, const Pose& line, Direction direction, const LineFollowing& style) {
    const Pose error = line.inverse() * pose;
    const double offset = std::abs(error.y);
    // Head for the line, but never so steeply that a comfortable turn could not straighten up in time.
    const double comfortable_radius = 1.3 * style.radius;
    const double approach = std::min({offset / style.settling_length, style.steepest_approach,
                                      std::acos(std::max(1 - offset / comfortable_radius, 0.0))});
    const double wanted_heading = -direction * std::copysign(approach, error.y);
    const double gain = 4 / style.settling_length;  // critical damping
    return std::clamp(direction * gain * (wanted_heading - error.heading), -1 / style.radius, 1 / style.radius);
}

double land_on(const Pose& pose, double y) {
    return (1 - std::cos(pose.heading)) / std::max(pose.y - y, 1e-6);
}

double speed_to_stop(double distance, double most, const Size& size) {
    const double gentle_braking = 0.3 * size.length;  // per s^2
    constexpr double last_moment = 0.3;               // s; the final approach is exponential, since a command acts late
    const double ahead = std::max(distance, 0.0);
    return std::min({most, std::sqrt(2 * gentle_braking * ahead), ahead / last_moment});
}

}  // namespace park
