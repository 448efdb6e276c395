// What coverage is measured for, and how finely.
#pragma once

#include <optional>
#include <span>

#include "core/model/scenario.hpp"
#include "tools/coverage/target.hpp"

namespace simrob::host::coverage {

struct Settings {
    Target target;
    double within = 0;  ///< the zone that is examined reaches this far from the footprint
    double cell = 0;    ///< the target is tried once in each square of this side
    double bearing_step = degree;
    bool has_floor = true;

    /// With cells and bearing steps `factor` times as large. Each doubling saves over half of the time.
    Settings coarsened(double factor) const {
        return {target, within, factor * cell, factor * bearing_step, has_floor};
    }

    /// Fails if the cells are too many to try, or too large to mean anything.
    void check(const Eigen::AlignedBox2d& footprint) const;
};

/// Settings that suit all the robots, so that they can be compared.
/// Without `within`, the zone goes by the sensors' ranges and the robots' lengths.
Settings settings_for(std::span<const RobotDescription> robots, const Target& target,
                      std::optional<double> within = {});

}  // namespace simrob::host::coverage
