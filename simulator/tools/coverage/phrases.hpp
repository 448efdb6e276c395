// Coverage in words and tables, which the printed report and the drawing share. Users' text is not yet escaped.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/coverage/layout.hpp"

namespace simrob::host::coverage {

/// Rows of cells, headings first. The first column holds names, and the others numbers.
using Table = std::vector<std::vector<std::string>>;

/// A heading and what is listed under it, such as the blind bearings.
struct Listing {
    std::string heading;
    std::vector<std::string> items;
};

/// To three digits, with no exponent.
std::string rounded(double number);
std::string area_text(double area);
/// "0.1 to 4 m", or "nowhere".
std::string distances_text(const std::vector<Stretch>& stretches);
/// The target and the zone, as a sentence.
std::string settings_text(const Settings& settings);
/// "A" or "B", in a comparison.
std::string letter_of(std::size_t layout);
/// "A: " or "B: ", and nothing if there is only one layout.
std::string label_of(std::span<const Layout> layouts, std::size_t layout);

/// Of one layout; or of two, with the difference.
Table figure_table(std::span<const Layout> layouts);
/// The sensors are numbered from 1.
Table sensor_table(const Coverage& coverage);
/// The blind bearings and the cross-talk pairs.
std::vector<Listing> listings_of(const Coverage& coverage);

}  // namespace simrob::host::coverage
