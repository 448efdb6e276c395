// Works out a robot's drive from the joints and shapes of its URDF. The robot faces +x, with z up.
#pragma once

#include "io/urdf/links.hpp"

namespace simrob::host {

struct UrdfWheel {
    std::size_t link = 0;     ///< with all below it, it turns as the wheel
    Vec3 hub = Vec3::Zero();  ///< the centre of its tyre, wherever its joint is
    double radius = 0;
    double width = 0;
    double gap = 0;                         ///< between its two tyres, if the link is a whole axle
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
std::vector<UrdfAxle> find_axles(const std::vector<UrdfLink>& links);

/// The same from the links that the user has named, whatever their shapes. Throws an InputError that blames `names`.
std::vector<UrdfAxle> named_axles(const std::vector<UrdfLink>& links, const Value& names);

/// The same from links that have been found to be wheels. Empty if they do not stand in pairs.
std::vector<UrdfAxle> axles_of(const std::vector<UrdfLink>& links, std::span<const std::size_t> wheels);

/// The links that look like wheels on the ground, and are neither in `axles` nor casters.
std::vector<std::size_t> stray_wheels(const std::vector<UrdfLink>& links, const std::vector<UrdfAxle>& axles);

/// Whether they carry the robot as wheels do. Hip motors, round feet and propellers come in pairs too.
bool are_wheels(const std::vector<UrdfAxle>& axles, const std::vector<UrdfLink>& links);

}  // namespace simrob::host
