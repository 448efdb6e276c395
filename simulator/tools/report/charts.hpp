// Plots, as SVG elements for a page.
#pragma once

#include <string>
#include <vector>

#include "tools/report/statistics.hpp"

namespace simrob::host {

/// Series take their colours in order, and there are this many.
inline constexpr std::size_t most_series = 6;

std::string legend_of(const std::vector<std::string>& series);

struct CurvePoint {
    std::size_t place = 0;  ///< among the labels
    Estimate estimate;
};

/// Labels that are all numbers are spaced by value, and the points joined. A share is drawn as a percentage.
std::string curve_chart(const std::string& title, const std::string& key, const std::vector<std::string>& labels,
                        const std::vector<std::vector<CurvePoint>>& series, bool is_share);

/// On common bins, as percentages of each series. At least one must have a value.
std::string histogram_chart(const std::string& title, const std::vector<std::vector<double>>& series);

}  // namespace simrob::host
