// What `run`, `drive` and `serve` have in common: their options, and how they report.
#pragma once

#include "apps/cli/run_options.hpp"
#include "apps/cli/trace_options.hpp"
#include "apps/cli/window/player.hpp"
#include "tools/run/paced_run.hpp"

namespace simrob::host {

struct RunOptions {
    ScenarioOptions scenario;
    HostingOptions hosting;
    PlayOptions play;
    std::string trace;
    TraceOptions trace_rows;
    std::string record;
    std::string census;
    std::string census_plot;

    /// All but the scenario's name and the census.
    void add_to(std::vector<Option>& options);
    /// Throws InputError if an output would do harm, or could not be written.
    void check_outputs() const;
    /// The same for a run that keeps its own time.
    void check_live_outputs() const;
    /// `console` must outlive it.
    RunRequest parsed(const Console& console) const;
};

ExitStatus exit_status_for(Outcome outcome);

/// Returns once it has ended, and the window, if there is one, has been closed.
ExitStatus play_paced(PacedRun& run, const PlayOptions& options, const Console& console);

}  // namespace simrob::host
