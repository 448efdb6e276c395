#include "apps/viewer/run_history.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host::viewer {
namespace {

/// Where its odometry is zero. If the run is first seen under way, the drift until then is not known.
Pose odometry_frame(const RobotSnapshot& robot) {
    const Pose& pose = robot.links.front();
    const bool has_odometry = !robot.readings.empty() && robot.readings.back().values.size() >= 3;
    const Vec3 counted = has_odometry ? Vec3(robot.readings.back().values.data()) : Vec3::Zero();  // x, y and yaw
    const Mat3 rotation = rotation_from(pose.yaw() - counted.z());
    return {pose.position - rotation * Vec3(counted.x(), counted.y(), 0), rotation};
}

}  // namespace

void RunHistory::add(const Snapshot& snapshot) {
    for (std::size_t i = pages_.size(); i < snapshot.robots.size(); ++i) {
        const RobotSnapshot& robot = snapshot.robots[i];
        pages_.push_back({.start = odometry_frame(robot), .contacts = snapshot.time > 0 ? robot.contacts : 0});
    }
    for (std::size_t i = 0; i < snapshot.robots.size(); ++i) {
        const RobotSnapshot& robot = snapshot.robots[i];
        Page& page = pages_[i];
        extend_trail(page, robot, snapshot.time);
        if (std::exchange(page.state, robot.report.state) != robot.report.state) {
            page.bookmarks.push_back({Bookmark::Kind::state, snapshot.time, page.state});
        }
        if (std::exchange(page.contacts, robot.contacts) < robot.contacts) {
            page.bookmarks.push_back({Bookmark::Kind::contact, snapshot.time, "contact",
                                      robot.last_touch ? robot.last_touch->point : robot.links.front().position});
        }
        const std::size_t most_bookmarks = std::max<std::size_t>(200'000 / pages_.size(), 100);
        if (page.bookmarks.size() > most_bookmarks) {
            page.bookmarks.erase(page.bookmarks.begin(), page.bookmarks.begin() + std::ssize(page.bookmarks) / 2);
        }
    }
}

void RunHistory::extend_trail(Page& page, const RobotSnapshot& robot, double time) const {
    TrailPoint point{time, robot.links.front().position, robot.links.front().position};
    if (!robot.readings.empty() && robot.readings.back().values.size() >= 2) {  // the last is the odometry
        const std::vector<double>& counted = robot.readings.back().values;
        point.odometry.head<2>() = page.start.to_parent({counted[0], counted[1], 0}).head<2>();
    }
    std::vector<TrailPoint>& trail = page.trail;
    if (!trail.empty() && (point.truth - trail.back().truth).norm() < page.spacing &&
        (point.odometry - trail.back().odometry).norm() < page.spacing) {
        return;
    }
    trail.push_back(point);
    if (trail.size() < std::clamp<std::size_t>(200'000 / pages_.size(), 100, 2000)) return;
    for (std::size_t kept = 0; 2 * kept < trail.size(); ++kept) {
        trail[kept] = trail[2 * kept];
    }
    trail.resize((trail.size() + 1) / 2);
    page.spacing = std::max(2 * page.spacing, (trail.back().truth - trail[trail.size() - 2].truth).norm());
}

}  // namespace simrob::host::viewer
