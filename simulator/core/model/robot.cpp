#include "core/model/robot.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {

double SensorSpec::property(std::string_view wanted, double fallback) const {
    const auto found = std::ranges::find(properties, wanted, &NamedValue::name);
    return found != properties.end() ? found->value : fallback;
}

std::size_t SensorSpec::beam_count() const {
    const double rows = property("rows", 1);
    return rows > 1 && rows <= static_cast<double>(value_count) ? value_count / static_cast<std::size_t>(rows)
                                                                : value_count;
}

Vec3 SensorSpec::direction(std::size_t value) const {
    const std::size_t beams = std::max<std::size_t>(beam_count(), 1);
    const std::size_t row = value / beams;
    const double elevation = property("first_row", 0) + property("row_step", 0) * static_cast<double>(row);
    const double azimuth = bearing(value % beams);
    return {std::cos(elevation) * std::cos(azimuth), std::cos(elevation) * std::sin(azimuth), std::sin(elevation)};
}

}  // namespace simrob::host
