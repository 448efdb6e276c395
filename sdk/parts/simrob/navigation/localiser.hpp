// Finds the robot on a map and keeps track of it.
//
// When the readings stop fitting, it searches the whole map and starts a second particle filter on the best places.
// That rival takes over only once it has foreseen the readings better for a while, so an obstacle that the map lacks
// cannot unseat a good estimate.
#pragma once

#include <simrob/navigation/particle_filter.hpp>

namespace simrob::navigation {

class Localiser {
public:
    /// `walls` must outlive it. Without a `start` it searches, and also tries the map's origin.
    Localiser(const SimrobRobot& robot, const DistanceField& walls, std::optional<Pose> start, std::uint64_t seed);

    /// `odometry` is the robot's pose in a frame that does not jump.
    void update(double time, const Pose& odometry, const std::vector<Sweep>& sweeps);

    /// On the map.
    Pose pose() const { return odometry_frame_.to_outer(odometry_); }
    bool is_sure() const { return is_sure_; }
    /// Whether the last update moved the estimate to another place.
    bool has_jumped() const { return has_jumped_; }
    std::vector<Vec> particles() const;

private:
    struct Belief {
        ParticleFilter filter;
        double fit = 0;    ///< lately
        double share = 0;  ///< of its best cluster
        Pose pose = {};
        int age = 0;  ///< updates
    };

    std::vector<Pose> search(const Observation& observation);
    Belief believe(const std::vector<Pose>& guesses);
    double advance(Belief& belief, const Pose& motion, const Observation& observation);
    void contest(const Pose& motion, const Observation& observation, double own_fit);

    const DistanceField& walls_;
    double width_;
    double wheel_noise_;
    std::optional<Pose> start_;
    Random random_;
    std::vector<Cell> roomy_cells_;

    std::optional<Belief> belief_;
    std::optional<Belief> rival_;
    double rivals_lead_ = 0;
    double updated_at_ = 0;
    Pose odometry_then_;
    Pose odometry_;
    Pose odometry_frame_;  ///< on the map
    bool is_sure_ = false;
    bool has_jumped_ = false;
};

}  // namespace simrob::navigation
