// What every part of a calibration hands back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/units.hpp"

namespace simrob::host::calibration {

/// A new value for one key of a robot file.
struct Correction {
    std::string key;
    Dimension dimension = Dimension::length;
    double was = 0;
    double value = 0;
    std::optional<double> standard_error;
};

struct Remarks {
    std::vector<std::string> notes;     ///< what was left as it is, and how to fit it too
    std::vector<std::string> warnings;  ///< reasons to doubt the result
};

/// With five digits at the most and a unit, for people and for robot files: "100.43mm", "-1.5deg".
std::string with_unit(double value, Dimension dimension);

}  // namespace simrob::host::calibration
