// A run that keeps its own time goes on beside the window, which can only watch and stop it.
#pragma once

#include <future>
#include <mutex>

#include "apps/viewer/playback_source.hpp"
#include "tools/run/paced_run.hpp"

namespace simrob::host {

class RealTimeSource : public PlaybackSource {
public:
    /// `run` must outlive it.
    explicit RealTimeSource(PacedRun& run) : run_(run), latest_(run.first) {}
    /// Stops the run, and waits for it.
    ~RealTimeSource() override { stop(); }

    /// The same, but it passes on the run's error, and lets one that never began say so.
    void finish();

    std::string title() const override { return run_.title; }
    const World& world() const override { return *run_.world; }
    std::vector<const RobotModel*> robots() const override { return run_.robots; }
    Snapshot snapshot() const override;
    void advance() override;
    std::optional<Ending> ending() const override { return ending_; }
    bool interrupted() const override;
    std::optional<TaskDescription> task(std::size_t robot) const override { return task_among(run_.tasks, robot); }
    bool is_live() const override { return true; }
    void stop() final { run_.is_stopped = true; }

private:
    PacedRun& run_;
    std::optional<Ending> ending_;
    mutable std::mutex mutex_;
    Snapshot latest_;
    bool has_begun_ = false;
    std::future<std::optional<RunSummary>> running_;
};

}  // namespace simrob::host
