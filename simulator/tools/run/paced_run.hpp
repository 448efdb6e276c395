// A run that keeps its own time, as one over a link must.
#pragma once

#include <atomic>

#include "tools/run/run_outputs.hpp"

namespace simrob::host {

class PacedRun {
public:
    virtual ~PacedRun() = default;

    std::string title;
    const World* world = nullptr;
    std::vector<const RobotModel*> robots;
    std::vector<TaskDescription> tasks;  ///< as `robots`, or empty if they are not known
    Snapshot first;
    Outcome outcome = Outcome::running;    ///< until it has ended by itself
    std::atomic<bool> is_stopped = false;  ///< any thread may set it

    /// Does the whole run, and shows `publish` each tick. It gives no summary if it was stopped early.
    virtual std::optional<RunSummary> perform(const Simulation::Observer& publish) = 0;

protected:
    /// Sets all of the above that describes a simulation. `manner` goes in the title, as "shared" does.
    void describe_as(const Simulation& simulation, const std::string& manner);
};

}  // namespace simrob::host
