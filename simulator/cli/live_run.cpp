#include "cli/live_run.hpp"

#include "cli/interruption.hpp"

namespace simrob {

LiveRun::LiveRun(const RunOptions& options, Workspace& workspace, const Console& console)
    : options_(options),
      console_(console),
      simulation_(draw_scenario(options.scenario.source(), options.scenario, workspace.library, console),
                  workspace.files, options.hosting.parsed(), warnings_) {
    console.warn(warnings_);
}

void LiveRun::begin(Workspace& workspace) {
    outputs_.emplace(
        options_, robots(), [this] { return describe_run(options_.scenario, simulation_.episode()); }, workspace,
        console_);
    if (simulation_.ended()) finish();
}

bool LiveRun::interrupted() const {
    return was_interrupted();
}

void LiveRun::advance() {
    const auto start = std::chrono::steady_clock::now();
    simulation_.tick(outputs_->observer());
    wall_time_ += std::chrono::steady_clock::now() - start;
    if (simulation_.ended()) finish();
}

void LiveRun::finish() {
    const Episode& episode = simulation_.episode();
    ending_ = outputs_->finish(
        {simulation_.result(), snapshot(), robots(), episode.scenario().seed, episode.hash(), wall_time_.count()});
}

ExitStatus LiveRun::close() {
    if (ending_) return exit_status_for(simulation_.result().outcome);
    outputs_->abandon(snapshot());
    return ExitStatus::not_met;
}

}  // namespace simrob
