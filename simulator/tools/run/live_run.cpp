#include "tools/run/live_run.hpp"

#include "core/episode/episode.hpp"

namespace simrob::host {

void LiveRun::begin(const RunFiles& files, TrackedFiles& inputs, const RunListener& listener) {
    outputs_.emplace(files, simulation, inputs, listener);
    finish_if_done();
}

void LiveRun::advance() {
    simulation.tick(outputs_ && outputs_->needs(simulation.time()) ? outputs_->observer() : Simulation::Observer());
    finish_if_done();
}

void LiveRun::note_edit(const std::string& what) {
    if (outputs_) outputs_->note_edit(what, simulation.episode().scenario().world);
}

Result LiveRun::result() const {
    Result result = simulation.result();
    if (judges_at_time_limit_ || result.outcome != Outcome::failure) return result;
    result.outcome = Outcome::done;
    for (std::size_t i = 0; i < result.robots.size(); ++i) {
        RobotResult& robot = result.robots[i];
        const std::optional<Judgement>& judgement = simulation.episode().judgement(i);
        if (robot.outcome == Outcome::failure && judgement && judgement->ran_out_of_time)
            robot = {robot.name, Outcome::timeout, "", robot.metrics};
        result.outcome = std::max(result.outcome, robot.outcome);
    }
    return result;
}

void LiveRun::finish_if_done() {
    if (!outputs_ || !simulation.done()) return;
    RunReport report = report_on(simulation);
    report.result = result();
    ending_ = outputs_->finish(report);
    outputs_.reset();
}

void LiveRun::close() {
    if (outputs_) outputs_->abandon(simulation.snapshot());
    outputs_.reset();
}

}  // namespace simrob::host
