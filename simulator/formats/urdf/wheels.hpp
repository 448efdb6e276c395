// Works out a robot's drive from the joints and shapes of its URDF. The robot faces +x, with z up.
#pragma once

#include "formats/urdf/links.hpp"

namespace simrob {

struct UrdfWheel {
    std::size_t link = 0;  ///< with all below it, it turns as the wheel
    Vec3 hub;              ///< the origin of its joint
    double radius = 0;
    double width = 0;
    std::optional<std::size_t> steered_by;  ///< the link whose joint does so
};

/// An axle with a single wheel has it on both sides.
struct UrdfAxle {
    UrdfWheel left;
    UrdfWheel right;

    Vec3 middle() const { return (left.hub + right.hub) / 2; }
    double track() const { return left.hub.y() - right.hub.y(); }
    bool steers() const { return left.steered_by.has_value(); }
};

/// The axles that the robot stands on, front first, without casters. Empty if none has two wheels.
/// `chosen` are the wheels' links if the user has named them.
std::vector<UrdfAxle> find_axles(const std::vector<UrdfLink>& links, const std::vector<std::size_t>& chosen);

/// Whether `link` is `top` or hangs from it.
bool hangs_from(const std::vector<UrdfLink>& links, std::size_t link, std::size_t top);

}  // namespace simrob
