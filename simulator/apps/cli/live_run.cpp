#include "apps/cli/live_run.hpp"

namespace simrob::host {

LiveRun::LiveRun(Scenario scenario, FileSource& files, const Hosting& hosting, const Console& console)
    : console_(console), simulation_(std::move(scenario), files, hosting, warnings_) {
    console.warn(warnings_);
}

void LiveRun::begin(const RunOptions& options, Workspace& workspace) {
    const Episode& episode = simulation_.episode();
    outputs_.emplace(
        options, models_of(episode), episode.scenario().world,
        [&] { return describe_run(options.scenario.name, options.scenario.overrides, episode); }, workspace, console_);
    outputs_->count_people(options, episode.scenario());
    if (simulation_.ended()) finish();
}

void LiveRun::advance() {
    const auto start = std::chrono::steady_clock::now();
    simulation_.tick(outputs_ ? outputs_->observer() : Simulation::Observer());
    wall_time_ += std::chrono::steady_clock::now() - start;
    console_.warn(simulation_.take_warnings());
    if (simulation_.ended()) finish();
}

void LiveRun::note_edit(const std::string& what) {
    if (outputs_) outputs_->note_edit(what, simulation_.episode().scenario().world);
}

void LiveRun::finish() {
    ending_ = outputs_->finish(report_on(simulation_, wall_time_.count()));
    outputs_.reset();
}

ExitStatus LiveRun::close() {
    if (ending_) return exit_status_for(simulation_.result().outcome);
    if (outputs_) outputs_->abandon(simulation_.snapshot());
    outputs_.reset();
    return ExitStatus::not_met;
}

}  // namespace simrob::host
