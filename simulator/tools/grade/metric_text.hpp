// A student's metrics in words, with their units.
#pragma once

#include "tools/grade/exam.hpp"
#include "tools/grade/mark.hpp"

namespace simrob::host {

/// "0.25 m". Only the lecturer knows the units of their own judge's metrics.
std::string metric_text(const Exam& exam, const std::string& metric, double value);

/// Why points were lost in a row of the rubric by runs that passed, or "" if none were.
std::string shortfall_text(const Exam& exam, const Mark& mark, std::size_t row);

}  // namespace simrob::host
