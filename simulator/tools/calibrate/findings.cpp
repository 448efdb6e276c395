#include "tools/calibrate/findings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/model/math.hpp"

namespace simrob::host::calibration {

std::string with_unit(double value, Dimension dimension) {
    const auto rounded = [](double number, double steps) { return std::round(number * steps) / steps + 0.0; };
    if (dimension == Dimension::angle) return fmt::format("{:.5g}deg", rounded(value / degree, 100));
    if (dimension != Dimension::length) return fmt::format("{:.5g}", rounded(value, 1e4));
    if (std::abs(value) < 1) return fmt::format("{:.5g}mm", rounded(value * 1000, 100));
    return fmt::format("{:.5g}m", value);
}

}  // namespace simrob::host::calibration
