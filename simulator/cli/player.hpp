// Plays a run or a recording: in a window, for a screenshot, or headless.
#pragma once

#include "cli/subcommand.hpp"
#include "viewer/viewer.hpp"

namespace simrob {

struct PlayOptions {
    bool headless = false;
    std::string screenshot;

    void add_to(std::vector<Option>& options);
};

/// Returns false, having done nothing, if it is to be headless: because that was asked, or for want of a display.
bool play_with_graphics(Show& show, const PlayOptions& options, const Console& console);

}  // namespace simrob
