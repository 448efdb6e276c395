#include "tools/coverage/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/coverage/sensor_bench.hpp"

namespace simrob::host::coverage {
namespace {

/// As far as the sonars and infrared rangers reach. A laser would dwarf them and the robot, so it counts only alone.
double natural_zone_depth(const SensorBench& bench) {
    constexpr double most_lengths_for_lasers = 10;
    double reach = 0;
    double reach_of_lasers = 0;
    for (const Ranger& ranger : bench.rangers()) {
        const double overhang = bench.footprint().exteriorDistance(ranger.at_rest.pose.position.head<2>());
        double& longest = ranger.spec.kind == "laser" ? reach_of_lasers : reach;
        longest = std::max(longest, overhang + ranger.spec.max_range);
    }
    const double length = bench.footprint().sizes().maxCoeff();
    if (reach == 0) reach = std::min(reach_of_lasers, std::ceil(most_lengths_for_lasers * length));
    return std::max(reach, length / 2);
}

}  // namespace

void Settings::check(const Eigen::AlignedBox2d& footprint) const {
    constexpr double most_cells_across = 1000;
    const double across = footprint.sizes().maxCoeff() + 2 * within;
    if (!(cell * most_cells_across >= across)) {
        throw InputError({}, fmt::format("the zone is {:.4g} m across, which is over {} cells of {:.3g} m; raise "
                                         "`cell` or lower `within`",
                                         across, most_cells_across, cell));
    }
    if (cell > within / 2) {
        throw InputError({}, fmt::format("a zone of {:.3g} m around the robot needs at least two cells of {:.3g} m; "
                                         "lower `cell` or raise `within`",
                                         within, cell));
    }
}

Settings settings_for(std::span<const RobotDescription> robots, const Target& target, std::optional<double> within) {
    constexpr double cells_across = 240;
    double length = 0;
    double depth = 0;
    for (const RobotDescription& robot : robots) {
        const SensorBench bench(robot, target, false);
        length = std::max(length, bench.footprint().sizes().maxCoeff());
        depth = std::max(depth, within.value_or(natural_zone_depth(bench)));
    }
    return {target, depth, (length + 2 * depth) / cells_across};
}

}  // namespace simrob::host::coverage
