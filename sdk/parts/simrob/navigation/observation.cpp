#include <simrob/navigation/observation.hpp>

namespace simrob::navigation {
namespace {

// A beam that ends early may have met something that the map lacks. One that passes through a wall is rarer.
constexpr double chance_of_short = 0.2;
constexpr double chance_of_long_ray = 0.05;
constexpr double chance_of_long_cone = 0.1;  // a sonar misses walls at a slant

double bell(double error, double sigma, double floor) {
    const double squared = error * error / (sigma * sigma);
    return squared > 16 ? floor : floor + (1 - floor) * std::exp(-squared / 2);
}

}  // namespace

Observation::Observation(const std::vector<Sweep>& sweeps, const DistanceField& walls, double sigma)
    : walls_(walls), sigma_(sigma), has_scan_(std::any_of(sweeps.begin(), sweeps.end(), [](const Sweep& sweep) {
          return sweep.is_scan() && sweep.is_level;
      })) {
    constexpr std::size_t beams_of_a_scan = 30;
    for (const Sweep& sweep : sweeps) {
        // Beside a laser, sonars add little.
        if (!sweep.is_level || sweep.is_scan() != has_scan_) continue;
        const std::size_t stride = std::max<std::size_t>(sweep.ranges.size() / beams_of_a_scan, 1);
        for (std::size_t beam = 0; beam < sweep.ranges.size(); beam += stride) {
            if (std::isnan(sweep.ranges[beam])) continue;
            const auto along = [&](double aside) { return sweep.pose.turn_out(towards(sweep.bearing(beam) + aside)); };
            beams_.push_back({sweep.pose.at,
                              {along(0), along(-sweep.half_cone), along(sweep.half_cone)},
                              sweep.ranges[beam],
                              sweep.has_echo(beam),
                              sweep.is_cone()});
        }
    }
}

double Observation::ray_likelihood(const Pose& pose, const Beam& beam) const {
    const Vec origin = pose.to_outer(beam.origin);
    const Vec direction = pose.turn_out(beam.directions[0]);
    const double sigma = sigma_ + 0.01 * beam.range;
    const double open = std::max(beam.range - 4 * sigma, 0.0);
    if (cast_ray(walls_, origin, direction, open) < open) return chance_of_long_ray;
    return beam.has_echo ? bell(walls_.at(origin + beam.range * direction, HUGE_VALF), sigma, chance_of_short) : 1;
}

double Observation::cone_likelihood(const Pose& pose, const Beam& beam) const {
    const Vec origin = pose.to_outer(beam.origin);
    const double sigma = sigma_ + 0.02 * beam.range;
    double expected = beam.has_echo ? beam.range + 4 * sigma : beam.range;
    double nearest_wall = HUGE_VAL;
    for (const Vec along : beam.directions) {
        const Vec direction = pose.turn_out(along);
        expected = cast_ray(walls_, origin, direction, expected);
        nearest_wall = std::min<double>(nearest_wall, std::abs(walls_.at(origin + beam.range * direction, HUGE_VALF)));
    }
    if (expected < beam.range) return bell(beam.range - expected, sigma, chance_of_long_cone);
    return bell(std::min(expected - beam.range, nearest_wall), sigma, chance_of_short);
}

double Observation::fit(const Pose& pose) const {
    double product = 1;
    double sum = 0;
    for (const Beam& beam : beams_) {
        product *= beam.is_cone ? cone_likelihood(pose, beam) : ray_likelihood(pose, beam);
        if (product < 1e-200) sum += std::log(std::exchange(product, 1));
    }
    return (sum + std::log(product)) / static_cast<double>(beams_.size());
}

double Observation::miss(const Pose& pose, double most, double limit) const {
    double sum = 0;
    double count = 0;
    for (const Beam& beam : beams_) {
        if (!beam.has_echo) continue;
        double nearest = most;
        for (std::size_t i = 0; i < (beam.is_cone ? 3 : 1); ++i) {
            nearest = std::min<double>(
                nearest, std::abs(walls_.at(pose.to_outer(beam.origin + beam.range * beam.directions[i]), HUGE_VALF)));
        }
        sum += nearest;
        if (sum > ++count * limit + 2.5 * most) return most;
    }
    return count > 0 ? sum / count : most;
}

}  // namespace simrob::navigation
