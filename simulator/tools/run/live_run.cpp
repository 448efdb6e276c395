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

void LiveRun::finish_if_done() {
    if (!outputs_ || !simulation.done()) return;
    ending_ = outputs_->finish(report_on(simulation));
    outputs_.reset();
}

void LiveRun::close() {
    if (outputs_) outputs_->abandon(simulation.snapshot());
    outputs_.reset();
}

}  // namespace simrob::host
