// All that is reported of one robot.
#pragma once

#include <string>

#include "study/coverage/coverage.hpp"
#include "study/coverage/side_view.hpp"

namespace simrob::coverage {

struct Layout {
    std::string name;  ///< the user's text
    Coverage coverage;
    std::vector<SideView> side_views;
};

}  // namespace simrob::coverage
