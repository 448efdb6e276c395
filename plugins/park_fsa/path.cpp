#include "path.hpp"

#include <algorithm>
#include <ranges>

namespace park {

void Path::add(double curvature, double length) {
    if (length <= 0) return;
    arcs_.push_back({end_, curvature, length});
    end_ = end_.after(curvature, direction_ * length);
}

void Path::turn_to(double heading, double radius) {
    const double turn = heading - end_.heading;
    add(direction_ * std::copysign(1 / radius, turn), std::abs(turn) * radius);
}

void Path::go_straight(double length) {
    add(0, length);
}

Path Path::reversed() const {
    Path path(end_, -direction_);
    for (const Arc& arc : arcs_ | std::views::reverse) {
        path.add(arc.curvature, arc.length);
    }
    return path;
}

Path::Place Path::locate(const Pose& pose) const {
    Place place;
    double least_distance = HUGE_VAL;
    double remaining = 0;
    for (const Arc& arc : arcs_ | std::views::reverse) {
        const Pose local = arc.start.inverse() * pose;
        const double k = arc.curvature;
        const double way = direction_ * (k == 0 ? local.x : std::atan2(k * local.x, 1 - k * local.y) / k);
        const bool is_last = &arc == &arcs_.back();
        const Pose nearest = arc.start.after(k, direction_ * std::clamp(way, 0.0, arc.length));
        if (const double distance = std::hypot(pose.x - nearest.x, pose.y - nearest.y); distance < least_distance) {
            least_distance = distance;
            place = {nearest, k, arc.length - way, remaining + arc.length - way, is_last};
        }
        remaining += arc.length;
    }
    return place;
}

}  // namespace park
