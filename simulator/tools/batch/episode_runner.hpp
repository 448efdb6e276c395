// Runs one episode of a batch after another, and notes the files that each depends on. There is one for each thread.
#pragma once

#include <stop_token>

#include "runtime/simulation/workspace.hpp"
#include "tools/batch/digested_files.hpp"

namespace simrob::host {

class EpisodeRunner {
public:
    struct Finished {
        EpisodeResult result;  ///< its variant is left 0
        InputDigests inputs;
    };

    explicit EpisodeRunner(std::stop_token stop) : stop_(std::move(stop)) {}

    /// An episode that cannot start is a result too. Throws Stopped soon after a stop is requested.
    /// `draw` takes the place of reading RunSpec::scenario.
    Finished run(RunSpec spec, const std::function<Scenario(AssetCache&)>& draw = {});

private:
    std::stop_token stop_;
    DigestedFiles files_;
    OpenLog open_log_;
    Workspace workspace_{files_};
};

}  // namespace simrob::host
