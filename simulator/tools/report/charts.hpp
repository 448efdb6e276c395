// Charts, as SVG elements for a page. Only the first six series are drawn, and a chart without values is "".
#pragma once

#include <string>
#include <vector>

#include "tools/report/statistics.hpp"

namespace simrob::host {

/// As HTML, so that several charts can share it.
std::string legend_of(const std::vector<std::string>& series);

struct CurvePoint {
    std::size_t place = 0;  ///< among the labels
    Estimate estimate;      ///< left out if its value is NaN
};

/// Labels that are all numbers are spaced by value, and the points joined. A share is drawn as a percentage.
std::string curve_chart(const std::string& title, const std::string& key, const std::vector<std::string>& labels,
                        std::vector<std::vector<CurvePoint>> series, bool is_share);

/// On common bins, as percentages of each series.
std::string histogram_chart(const std::string& title, std::vector<std::vector<double>> series);

}  // namespace simrob::host
