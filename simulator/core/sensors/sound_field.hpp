// The pulses of ultrasound that are under way, which any acoustic sonar may hear.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "core/geometry/triangle.hpp"

namespace simrob::host {

inline constexpr double speed_of_sound = 343;  // m/s

/// Where one ray of a pulse meets a surface.
struct Reflection {
    Vec3 point;
    Vec3 incoming;
    Vec3 normal;       ///< on the side that it came from
    double least_cos;  ///< of the angle between the normal and a facet that could mirror the ray somewhere
    double path;       ///< from the sonar to here
    double off_axis;   ///< of the ray as it left, as a share of the cone's half angle
    int earlier_bounces;
};

struct Ping {
    std::size_t sender = 0;  ///< among the sensors of its robot
    EntityId robot = 0;
    double time = 0;
    Vec3 origin;
    Vec3 axis;
    double half_angle = 0;
    double longest_path = 0;  ///< beyond this it is too weak to hear
    std::vector<Reflection> reflections;
};

class SoundField {
public:
    void add(Ping ping) {
        longest_path_ = std::max(longest_path_, ping.longest_path);
        const double x = ping.origin.x();
        pings_.emplace(x, std::move(ping));
    }

    /// Calls `visit` for every ping that could be heard at a place, and some others.
    void visit_near(const Vec3& place, const auto& visit) const {
        const auto end = pings_.upper_bound(place.x() + longest_path_);
        for (auto entry = pings_.lower_bound(place.x() - longest_path_); entry != end; ++entry) {
            visit(entry->second);
        }
    }

    void forget_faded(double now) {
        std::erase_if(pings_, [&](const auto& entry) {
            return (now - entry.second.time) * speed_of_sound > entry.second.longest_path;
        });
    }

private:
    std::multimap<double, Ping> pings_;  ///< by the x of their origins
    double longest_path_ = 0;
};

}  // namespace simrob::host
