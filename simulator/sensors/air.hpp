// The pulses of ultrasound that are under way, which any acoustic sonar may hear.
#pragma once

#include <deque>
#include <vector>

#include "geometry/triangle.hpp"

namespace simrob {

inline constexpr double speed_of_sound = 343;  // m/s

/// Where one ray of a pulse meets a surface.
struct Splash {
    Vec3 point;
    Vec3 incoming;
    Vec3 normal;       ///< on the side that it came from
    double least_cos;  ///< of the angle between the normal and a facet that could mirror the ray somewhere
    double path;       ///< from the sonar to here
    double off_axis;   ///< of the ray as it left, as a share of the cone's half angle
    int earlier_bounces;
};

struct Ping {
    const void* sender = nullptr;
    EntityId robot = 0;
    double time = 0;
    Vec3 origin;
    Vec3 axis;
    double half_angle = 0;
    double longest_path = 0;  ///< beyond this it is too weak to hear
    std::vector<Splash> splashes;
};

struct Air {
    std::deque<Ping> pings;

    void forget_faded(double now) {
        std::erase_if(pings, [&](const Ping& ping) { return (now - ping.time) * speed_of_sound > ping.longest_path; });
    }
};

}  // namespace simrob
