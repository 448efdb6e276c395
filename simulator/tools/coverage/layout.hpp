// All that is reported of one robot, measured from its file.
#pragma once

#include "io/results/messages.hpp"
#include "io/scenario/asset_cache.hpp"
#include "io/scenario/run_arguments.hpp"
#include "tools/coverage/coverage.hpp"
#include "tools/coverage/side_view.hpp"

namespace simrob::host::coverage {

struct Layout {
    std::string name;  ///< the user's text
    Coverage coverage;
    std::vector<SideView> side_views;
};

struct LayoutChoice {
    std::string model;             ///< a bundled name or a path
    std::vector<Setting> values;   ///< from --set
    std::vector<Setting> changes;  ///< from --change
};

struct Request {
    std::vector<LayoutChoice> layouts;  ///< one, or two to compare
    std::uint64_t seed = 1;
    Target target;
    std::optional<double> within;  ///< as in Settings; by default, these two suit the robots
    std::optional<double> cell;
    bool has_floor = true;
};

std::vector<Layout> measure_layouts(const Request& request, AssetCache& assets, const Messages& messages);

}  // namespace simrob::host::coverage
