// A run that keeps its own time, as one over a link must. It goes on beside the window, which can only watch and stop
// it.
#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "apps/cli/player.hpp"

namespace simrob::host {

class RealTimeSource final : public PlaybackSource {
public:
    struct Description {
        std::string title;
        const World* world = nullptr;
        std::vector<const RobotModel*> robots;
        Snapshot first;
    };
    /// Does the whole run. It gives no ending if it was stopped early.
    using Job = std::function<std::optional<Ending>()>;

    /// Returns once the job has, and the window, if there is one, has been closed.
    void play(Description description, Job job, const PlayOptions& options, const Console& console);

    // For the job.
    void publish(Snapshot snapshot);
    bool is_stop_wanted() const;

    std::string title() const override { return description_.title; }
    const World& world() const override { return *description_.world; }
    std::vector<const RobotModel*> robots() const override { return description_.robots; }
    Snapshot snapshot() const override;
    void advance() override;
    std::optional<Ending> ending() const override { return ending_; }
    bool interrupted() const override;
    bool is_live() const override { return true; }
    void stop() override { is_stopped_ = true; }

private:
    Description description_;
    Job job_;
    std::future<std::optional<Ending>> running_;
    std::optional<Ending> ending_;
    std::atomic<bool> is_stopped_ = false;
    mutable std::mutex mutex_;
    Snapshot latest_;
};

}  // namespace simrob::host
