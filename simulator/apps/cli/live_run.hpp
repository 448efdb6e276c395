// One episode of `simrob run`: it steps a simulation, writes its trace and recording, and reports as soon as it ends.
#pragma once

#include <chrono>

#include "apps/cli/run_outputs.hpp"
#include "runtime/simulation/simulation.hpp"

namespace simrob::host {

class LiveRun {
public:
    /// Starts the controllers, and writes nothing yet. `console` must outlive it.
    LiveRun(Scenario scenario, FileSource& files, const Hosting& hosting, const Console& console);

    /// `workspace` must outlive it.
    void begin(const RunOptions& options, Workspace& workspace);
    void advance();
    /// Call after changing the episode by hand.
    void note_edit(const std::string& what);
    /// Call last. Saves what there is of a run that was stopped early.
    ExitStatus close();

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    const std::optional<Ending>& ending() const { return ending_; }

private:
    void finish();

    const Console& console_;
    std::vector<std::string> warnings_;
    Simulation simulation_;
    std::optional<RunOutputs> outputs_;  ///< while they are being written
    std::chrono::duration<double> wall_time_{};
    std::optional<Ending> ending_;
};

}  // namespace simrob::host
