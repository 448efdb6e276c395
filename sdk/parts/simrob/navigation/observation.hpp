// The sensor model of localisation: how well a step's ranges fit a map, if the robot is at some pose.
#pragma once

#include <array>
#include <simrob/navigation/distance_field.hpp>
#include <simrob/navigation/sweep.hpp>

namespace simrob::navigation {

class Observation {
public:
    /// `sigma` is the error to expect of an echo, map and pose together. `walls` must outlive it.
    Observation(const std::vector<Sweep>& sweeps, const DistanceField& walls, double sigma);

    bool is_empty() const { return beams_.empty(); }
    bool has_scan() const { return has_scan_; }

    /// The mean of the beams' log likelihoods: 0 if all fit, and about -2 if none does.
    double fit(const Pose& pose) const;
    /// The mean distance from the echoes to a wall, each counted up to `most`. It is quick, and blind to what a beam
    /// passed through. It gives up, and returns `most`, once it is clear that the mean will be above `limit`.
    double miss(const Pose& pose, double most, double limit) const;

private:
    struct Beam {
        Vec origin;
        std::array<Vec, 3> directions;  ///< a cone's axis and its two edges; a ray uses the first
        double range = 0;
        bool has_echo = false;
        bool is_cone = false;
    };

    double ray_likelihood(const Pose& pose, const Beam& beam) const;
    double cone_likelihood(const Pose& pose, const Beam& beam) const;

    const DistanceField& walls_;
    double sigma_;
    bool has_scan_;
    std::vector<Beam> beams_;
};

}  // namespace simrob::navigation
