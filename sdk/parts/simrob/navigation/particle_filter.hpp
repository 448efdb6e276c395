// Monte Carlo localisation: many guesses at the pose move as the robot does, and those that fit its sensors multiply.
#pragma once

#include <random>
#include <simrob/navigation/observation.hpp>

namespace simrob::navigation {

using Random = std::mt19937_64;

/// Standard deviations.
struct Spread {
    double shift = 0;
    double turn = 0;
};

Pose jiggled(const Pose& pose, const Spread& spread, Random& random);

class ParticleFilter {
public:
    struct Particle {
        Pose pose;
        double weight = 0;
    };
    struct Estimate {
        Pose pose;
        double share = 0;  ///< of the weight that lies near it
    };

    /// Scatters `count` particles round the guesses.
    ParticleFilter(const std::vector<Pose>& guesses, const Spread& spread, std::size_t count, Random& random);

    const std::vector<Particle>& particles() const { return particles_; }

    /// `motion` is in the robot's frame before it.
    void move(const Pose& motion, const Spread& error, Random& random);
    /// Beams are not independent, so all together count as `worth` of them. Returns how well the observation was
    /// foreseen, on the scale of Observation::fit.
    double weigh(const Observation& observation, double worth);
    /// Draws `count` particles afresh, if few of the present ones carry the weight.
    void resample(std::size_t count, Random& random);
    /// The mean of the heaviest cluster of this radius.
    Estimate estimate(double radius) const;

private:
    std::vector<Particle> particles_;
};

}  // namespace simrob::navigation
