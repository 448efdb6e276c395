// A student's metrics in words, with their units.
#pragma once

#include "tools/grade/exam.hpp"
#include "tools/grade/mark.hpp"

namespace simrob::host {

/// "0.25 m". Only the lecturer knows the units of their own judge's metrics.
std::string metric_text(const std::string& metric, double value, bool has_own_judge, int digits = 3);
std::string metric_text(const Exam& exam, const std::string& metric, double value, int digits = 3);

/// A run that passed, but did not earn all the points of a row of the rubric.
struct Shortfall {
    const Trial* trial;
    double value;  ///< of the metric, or its distance from the row's target
};

/// The worst first.
std::vector<Shortfall> shortfalls(const Criterion& criterion, const Mark& mark);

/// Why points were lost in a row of the rubric, or "" if none were or the row says so itself.
std::string shortfall_text(const Exam& exam, const Mark& mark, std::size_t row);

}  // namespace simrob::host
