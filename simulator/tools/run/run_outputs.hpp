// The trace, recording and census that a run writes, and the report that it gives.
#pragma once

#include "io/recording/recording_writer.hpp"
#include "io/results/messages.hpp"
#include "io/results/trace.hpp"
#include "runtime/simulation/run_report.hpp"
#include "tools/run/census.hpp"
#include "tools/run/tracked_files.hpp"

namespace simrob::host {

/// An empty name is not written.
struct RunFiles {
    std::string trace;
    TraceExtras trace_extras;
    std::string record;
    std::string census;
    std::string census_plot;

    /// Throws InputError if there is nobody to count.
    void check_census(const Scenario& drawn) const;
};

struct RunListener : Messages {
    std::function<void(const std::string&)> error;
    std::function<void()> began;  ///< all has been checked, and files are about to be written
    std::function<void(const RunSummary&)> ended;
};

struct RunRequest {
    RunSpec spec;
    RunFiles files;
    RunListener listener;
    bool judges_at_time_limit = true;  ///< false if the limit only picks the moment of a picture
    /// The world opens even if a controller does not load, or no longer has a parameter that the scenario sets.
    bool forgives_controllers = false;
};

/// "parking, seed 7". Every starter's file is scenario.yaml, so that takes the name of its folder.
std::string title_of(const RunSpec& spec);

class RunOutputs {
public:
    /// `describe` is called if there is to be a recording. `robots`, `world` and `listener` must outlive this.
    RunOutputs(const RunFiles& files, const std::vector<const RobotModel*>& robots, const World& world,
               const std::function<RunDescription()>& describe, TrackedFiles& inputs, const RunListener& listener);
    /// Of a simulation that has not yet begun.
    RunOutputs(const RunFiles& files, const Simulation& simulation, TrackedFiles& inputs, const RunListener& listener);

    /// To be given each tick's snapshot; empty if none are needed.
    std::function<void(const Snapshot&)> observer();
    /// Whether the tick at that time has to be observed. A snapshot of a town costs more than a tick.
    bool needs(double time) const { return trace_ || recording_ || (census_ && census_->is_due(time)); }
    /// Call after the world was changed by hand.
    void note_edit(const std::string& what, const World& world);

    // Call one of the two, last.
    RunSummary finish(const RunReport& report);
    void abandon(const Snapshot& last);

private:
    void write_census(const Snapshot& last);

    RunFiles files_;
    const World* world_;
    const RunListener& listener_;
    std::optional<Census> census_;
    std::optional<TraceWriter> trace_;
    std::optional<RecordingWriter> recording_;
};

}  // namespace simrob::host
