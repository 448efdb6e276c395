// All that is reported of one robot.
#pragma once

#include <string>

#include "tools/coverage/coverage.hpp"
#include "tools/coverage/side_view.hpp"

namespace simrob::host::coverage {

struct Layout {
    std::string name;  ///< the user's text
    Coverage coverage;
    std::vector<SideView> side_views;
};

}  // namespace simrob::host::coverage
