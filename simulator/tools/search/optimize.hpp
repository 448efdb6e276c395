// A whole study: from its file to its folder of results.
#pragma once

#include "io/results/messages.hpp"
#include "tools/search/study.hpp"

namespace simrob::host::search {

struct Request {
    std::string study;  ///< a bundled name or a path
    std::vector<Setting> changes;
    std::filesystem::path folder;  ///< empty for STUDY_results
    std::size_t jobs = 1;
    ControllerLimits limits;
    bool has_limits = true;
};

struct Conclusions {
    std::string text;
    std::string json;
};

/// It goes on from what the folder holds. `began` is called once all has been checked. Throws Stopped if `go_on` says
/// no.
Conclusions optimize(const Request& request, const Messages& messages, const std::function<void()>& began,
                     const std::function<bool()>& go_on);

}  // namespace simrob::host::search
