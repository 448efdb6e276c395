#include "tools/calibrate/range_errors.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host::calibration {
namespace {

/// One beam's good readings.
struct Beam {
    double range = 0;  ///< the true one
    double count = 0;
    double bias = 0;
    double squares = 0;  ///< summed deviations from its mean
};

double median_of(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// Drops the items that are more than four standard deviations, and `least_tolerance`, from the median. The
/// deviation is judged by a median too, so nearly half of them may be outliers.
template <typename Item, typename Projection = std::identity>
void drop_outliers(std::vector<Item>& items, double least_tolerance, Projection value_of = {}) {
    if (items.empty()) return;
    std::vector<double> values(items.size());
    std::ranges::transform(items, values.begin(), value_of);
    const double centre = median_of(values);
    const auto deviation = [&](const Item& item) { return std::abs(std::invoke(value_of, item) - centre); };
    std::ranges::transform(items, values.begin(), deviation);

    constexpr double sigmas_in_median_deviation = 0.6745;
    const double tolerance = std::max(4 * median_of(values) / sigmas_in_median_deviation, least_tolerance);
    std::erase_if(items, [&](const Item& item) { return deviation(item) > tolerance; });
}

std::optional<Beam> measure_beam(std::span<const Reading> samples, const SensorSpec& sensor, std::size_t beam,
                                 double true_range, double least_tolerance) {
    std::vector<double> errors;
    for (const Reading& sample : samples) {
        const double range = sample.values[beam];
        if (range > sensor.min_range && range < sensor.max_range) errors.push_back(range - true_range);
    }
    drop_outliers(errors, least_tolerance);
    if (errors.size() < fewest_readings) return std::nullopt;
    const auto kept = Eigen::ArrayXd::Map(errors.data(), std::ssize(errors));
    return Beam{true_range, static_cast<double>(errors.size()), kept.mean(), (kept - kept.mean()).square().sum()};
}

}  // namespace

RangeErrors measure_range_errors(const WallRecording& wall, const SensorSpec& sensor, const Pose& mounting) {
    // Most readings of a coarse sensor are equal. The next step is no outlier, nor is the next whole centimetre.
    const double least_tolerance = 1.5 * std::max(property(sensor, "resolution"), 0.01);
    const std::span<const Reading> samples = wall.log().samples(sensor);

    RangeErrors errors{wall.log().name()};
    std::vector<Beam> beams;
    for (std::size_t i = 0; i < sensor.value_count; ++i) {
        const std::optional<double> range = wall.true_range(sensor, mounting, i);
        if (!range) continue;
        errors.offered += samples.size();
        if (const auto beam = measure_beam(samples, sensor, i, *range, least_tolerance)) beams.push_back(*beam);
    }
    drop_outliers(beams, least_tolerance, &Beam::bias);  // those that see a table's leg, or past the wall's end
    if (beams.empty()) return errors;

    Beam sum;
    for (const Beam& beam : beams) {
        sum.range += beam.count * beam.range;
        sum.count += beam.count;
        sum.bias += beam.count * beam.bias;
        sum.squares += beam.squares;
    }
    errors.used = static_cast<std::size_t>(sum.count);
    errors.range = sum.range / sum.count;
    errors.bias = sum.bias / sum.count;
    errors.scatter = std::sqrt(sum.squares / (sum.count - static_cast<double>(beams.size())));
    return errors;
}

}  // namespace simrob::host::calibration
