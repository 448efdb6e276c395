// Makes and runs episodes from what would follow `simrob run`, and keeps what they can share.
#pragma once

#include "io/scenario/scenario_file.hpp"
#include "runtime/simulation/simulation.hpp"
#include "tools/batch/digested_files.hpp"

namespace simrob::host {

class EpisodeSource {
public:
    /// The arguments may change the limits of `hosting`.
    explicit EpisodeSource(Hosting hosting);

    /// Throws InputError or ControllerError if it cannot start.
    std::unique_ptr<Simulation> start(const Words& arguments, std::vector<std::string>& warnings);
    /// An episode that cannot start is a result too. Its variant is left 0.
    EpisodeResult run(const Words& arguments);

    DigestedFiles files;

private:
    OpenLog open_log_;
    Hosting hosting_;
    AssetCache assets_;
    std::map<Words, ScenarioFile> scenarios_;  ///< by their arguments, without the seed
};

}  // namespace simrob::host
