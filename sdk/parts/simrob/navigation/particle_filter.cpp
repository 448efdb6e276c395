#include <simrob/navigation/particle_filter.hpp>

namespace simrob::navigation {

Pose jiggled(const Pose& pose, const Spread& spread, Random& random) {
    std::normal_distribution<double> normal;
    const Vec shift{normal(random), normal(random)};
    return pose.to_outer(Pose(spread.shift * shift, spread.turn * normal(random)));
}

ParticleFilter::ParticleFilter(const std::vector<Pose>& guesses, const Spread& spread, std::size_t count,
                               Random& random) {
    for (std::size_t i = 0; i < count; ++i) {
        particles_.push_back({jiggled(guesses[i % guesses.size()], spread, random), 1 / static_cast<double>(count)});
    }
}

void ParticleFilter::move(const Pose& motion, const Spread& error, Random& random) {
    for (Particle& particle : particles_) {
        particle.pose = jiggled(particle.pose.to_outer(motion), error, random);
    }
}

double ParticleFilter::weigh(const Observation& observation, double worth) {
    double total = 0;
    for (Particle& particle : particles_) {
        particle.weight *= std::exp(worth * observation.fit(particle.pose));
        total += particle.weight;
    }
    for (Particle& particle : particles_) {
        particle.weight /= total;
    }
    return std::log(total) / worth;
}

void ParticleFilter::resample(std::size_t count, Random& random) {
    double squares = 0;
    for (const Particle& particle : particles_) {
        squares += particle.weight * particle.weight;
    }
    if (1 / squares > 0.4 * static_cast<double>(particles_.size()) && count == particles_.size()) return;

    // One comb with evenly spaced teeth, which loses fewer guesses than separate draws would.
    const double spacing = 1 / static_cast<double>(count);
    double tooth = std::uniform_real_distribution(0.0, spacing)(random);
    std::vector<Particle> drawn;
    for (const Particle& particle : particles_) {
        for (tooth -= particle.weight; tooth < 0 && drawn.size() < count; tooth += spacing) {
            drawn.push_back({particle.pose, spacing});
        }
    }
    particles_ = std::move(drawn);
}

ParticleFilter::Estimate ParticleFilter::estimate(double radius) const {
    const auto cluster_at = [&](const Pose& seed) {
        Vec place;
        Vec ahead;
        double share = 0;
        for (const auto& [pose, weight] : particles_) {
            if ((pose.at - seed.at).dot(pose.at - seed.at) > radius * radius || pose.ahead.dot(seed.ahead) < 0.9)
                continue;
            place = place + weight * pose.at;
            ahead = ahead + weight * pose.ahead;
            share += weight;
        }
        return share > 0 ? Estimate{Pose(1 / share * place, ahead.bearing()), share} : Estimate{seed};
    };
    // Any heavy cluster holds one of these evenly drawn particles.
    constexpr double spacing = 0.05;
    Estimate best;
    double tooth = spacing / 2;
    for (const Particle& particle : particles_) {
        tooth -= particle.weight;
        if (tooth >= 0) continue;
        tooth = spacing;
        if (const Estimate cluster = cluster_at(particle.pose); cluster.share > best.share) best = cluster;
    }
    return cluster_at(best.pose);
}

}  // namespace simrob::navigation
