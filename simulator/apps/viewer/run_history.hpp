// What has happened in a run so far: where each robot has been, and the moments worth going back to.
#pragma once

#include <vector>

#include "apps/viewer/playback_source.hpp"

namespace simrob::host::viewer {

struct TrailPoint {
    double time = 0;
    Vec3 truth;
    Vec3 odometry;  ///< laid out from where the robot truly started
};

class RunHistory {
public:
    /// Call with each tick in turn.
    void add(const Snapshot& snapshot);

    /// The frame of its odometry.
    const Pose& start(std::size_t robot) const { return pages_[robot].start; }

    // In order of time.
    const std::vector<TrailPoint>& trail(std::size_t robot) const { return pages_[robot].trail; }
    const std::vector<Bookmark>& bookmarks(std::size_t robot) const { return pages_[robot].bookmarks; }

private:
    struct Page {
        Pose start;
        std::vector<TrailPoint> trail;
        double spacing = 0.005;  ///< the least between two points, which doubles whenever they become too many
        std::vector<Bookmark> bookmarks;
        std::string state;
        int contacts = 0;
    };

    void extend_trail(Page& page, const RobotSnapshot& robot, double time) const;

    std::vector<Page> pages_;
};

}  // namespace simrob::host::viewer
