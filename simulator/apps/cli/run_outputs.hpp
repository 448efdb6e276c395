// What `run`, `drive` and `serve` have in common: their options, and the trace, recording and report that they write.
#pragma once

#include "apps/cli/player.hpp"
#include "apps/cli/trace_options.hpp"
#include "apps/cli/workspace.hpp"
#include "core/episode/episode.hpp"
#include "io/recording/recording_writer.hpp"
#include "io/results/trace.hpp"
#include "runtime/simulation/run_report.hpp"
#include "tools/run/census.hpp"

namespace simrob::host {

struct RunOptions {
    ScenarioOptions scenario;
    HostingOptions hosting;
    PlayOptions play;
    bool watch = false;
    std::string trace;
    TraceOptions trace_rows;
    std::string record;
    std::string census;
    std::string census_plot;

    /// All but the scenario's name and --watch.
    void add_to(std::vector<Option>& options);
    /// Throws InputError if an output would do harm, or could not be written.
    void check_outputs() const;
    /// The same for a run that keeps its own time.
    void check_live_outputs() const;
    /// Throws InputError if there is nobody to count.
    void check_census(const Scenario& drawn) const;
};

/// Shows the library's warnings at once, since they may explain why the episode cannot start.
Scenario draw_scenario(const Value& source, const ScenarioOptions& options, AssetCache& assets, const Console& console);

ExitStatus exit_status_for(Outcome outcome);
/// "parking, seed 7"
std::string title_of(const ScenarioOptions& options);

class RunOutputs {
public:
    /// `describe` is called if there is to be a recording. `robots`, `world` and `console` must outlive this.
    RunOutputs(const RunOptions& options, const std::vector<const RobotModel*>& robots, const World& world,
               const std::function<RunDescription()>& describe, Workspace& workspace, const Console& console);

    /// Call before the first tick.
    void count_people(const RunOptions& options, const Scenario& scenario);

    /// To be given each tick's snapshot; empty if none are needed.
    std::function<void(const Snapshot&)> observer();
    /// Call after the world was changed by hand.
    void note_edit(const std::string& what, const World& world);

    // Call one of the two, last.
    Ending finish(const RunReport& report);
    void abandon(const Snapshot& last);

private:
    void write_census(const Snapshot& last);

    const World* world_;
    const Console& console_;
    std::optional<Census> census_;
    std::string census_file_;
    std::string census_plot_file_;
    std::optional<TraceWriter> trace_;
    std::optional<RecordingWriter> recording_;
};

}  // namespace simrob::host
