// What it costs to drive near things.
#pragma once

#include <simrob/navigation/distance_field.hpp>
#include <simrob/navigation/footprint.hpp>
#include <simrob/navigation/path.hpp>

namespace simrob::navigation {

/// All three distances are from the robot's origin.
struct Toll {
    explicit Toll(const Footprint& body)
        : least(0.58 * body.width()),
          tight(std::max(body.is_car() ? 0 : body.swing_radius + 0.04 * body.width(), least)),
          ample(tight + 0.9 * body.width()) {}

    double least;  ///< with less it does not fit
    double tight;  ///< with less it cannot turn on the spot
    double ample;  ///< more is no better

    /// Of a metre with this clearance: 1 in the open, and infinite where it does not fit.
    double of(double clearance) const {
        if (clearance >= ample) return 1;
        if (clearance < least) return HUGE_VAL;
        const double nearness = (ample - clearance) / (ample - least);
        return 1 + 6 * nearness * nearness * nearness +
               (clearance < tight ? 30 * (tight - clearance) / (tight - least) : 0);
    }

    /// Of a path between two of its places. Stretches where the robot does not fit are very dear, but not infinite.
    double along(const Path& path, double from, double to, const DistanceField& clearance) const {
        const std::vector<Vec> points = path.sample(from, to, clearance.cell_size);
        double sum = 0;
        for (const Vec point : points) {
            sum += std::min(of(interpolate(clearance, point)), 1000.0);
        }
        return sum * (to - from) / static_cast<double>(points.size());
    }
};

}  // namespace simrob::navigation
