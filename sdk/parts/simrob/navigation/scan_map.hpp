// A fine map that lasers build as the robot drives, and the robot's pose on it. Each scan is matched to all the earlier
// ones, so the pose does not drift while the same things stay in view. Each point is the mean of many echoes.
#pragma once

#include <simrob/navigation/scan_matching.hpp>
#include <unordered_map>

namespace simrob::navigation {

class ScanMap {
public:
    explicit ScanMap(const SimrobRobot& robot);

    /// Call once a step. `motion` is since the last call, in the robot's frame then. Only level lasers count.
    void update(const Pose& motion, const std::vector<Sweep>& sweeps);

    /// In the map's frame, which is the robot's at the start.
    const Pose& pose() const { return pose_; }
    /// Those up to about `reach` from the robot.
    std::vector<Vec> points(double reach) const;
    bool is_empty() const { return buckets_.empty(); }
    /// What the last update matched, in the robot's frame.
    const std::vector<SurfacePoint>& surfaces() const { return surfaces_; }
    /// The scatter of an echo about its point.
    double noise() const { return noise_; }

private:
    struct Point {
        Vec at;
        double weight = 0;
    };
    struct Bucket {
        Vec centre;
        std::vector<Point> points;
    };

    std::uint64_t key_of(Vec place) const;
    /// Calls `visit` with the points of each bucket that reaches to within half a bucket of `place`.
    template <typename Visit>
    void around(Vec place, Visit visit);
    std::optional<Vec> nearest(Vec place);
    void add(const Sweep& scan);
    void remove_seen_past(const Sweep& scan);

    Footprint body_;
    double slip_;  ///< the share of a motion by which it may be wrong
    double noise_;
    double bucket_size_;
    double range_;  ///< farther echoes are too sparse, and may be from the floor
    Pose pose_;
    Spread doubt_;  ///< since the last match
    std::vector<SurfacePoint> surfaces_;
    std::unordered_map<std::uint64_t, Bucket> buckets_;
};

}  // namespace simrob::navigation
