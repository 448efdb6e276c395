// One episode of `simrob run`: it steps a simulation, writes its outputs, and reports as soon as it ends.
#pragma once

#include "tools/run/run_outputs.hpp"

namespace simrob::host {

class LiveRun {
public:
    /// It writes nothing yet.
    LiveRun(Simulation started, bool judges_at_time_limit)
        : simulation(std::move(started)), judges_at_time_limit_(judges_at_time_limit) {}

    Simulation simulation;

    /// `inputs` and `listener` must outlive it.
    void begin(const RunFiles& files, TrackedFiles& inputs, const RunListener& listener);
    void advance();
    /// Call after changing the episode by hand.
    void note_edit(const std::string& what);
    /// Call last. Saves what there is of a run that was stopped early.
    void close();

    Result result() const;
    const std::optional<RunSummary>& ending() const { return ending_; }

private:
    void finish_if_done();

    bool judges_at_time_limit_;
    std::optional<RunOutputs> outputs_;  ///< while they are being written
    std::optional<RunSummary> ending_;
};

}  // namespace simrob::host
