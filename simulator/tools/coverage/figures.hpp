// The numbers that sum up a robot's coverage, by name.
#pragma once

#include <span>
#include <string_view>

#include "tools/coverage/coverage.hpp"

namespace simrob::host::coverage {

struct NamedFigure {
    enum class Unit { area, share, angle, count };  ///< m^2, from 0 to 1, radians, a whole number

    std::string_view name;   ///< in JSON and in files
    std::string_view label;  ///< for people
    Unit unit;
    double (*of)(const Coverage&);
};

std::span<const NamedFigure> all_figures();

/// Fails on an unknown name, and lists the known ones.
const NamedFigure& find_figure(const Value& name);

}  // namespace simrob::host::coverage
