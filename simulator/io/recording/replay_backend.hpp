// Some of a recording's robots, for controllers to read. Their commands move nothing.
#pragma once

#include <algorithm>

#include "core/model/backend.hpp"
#include "io/recording/recording_reader.hpp"

namespace simrob::host {

class ReplayBackend final : public Backend {
public:
    /// `recording` is at its start, and must outlive this. `robots` are places in it.
    ReplayBackend(RecordingReader& recording, std::vector<std::size_t> robots)
        : recording_(recording), robots_(std::move(robots)) {
        ReplayBackend::advance();
    }

    std::size_t robot_count() const override { return robots_.size(); }
    const RobotModel& describe(std::size_t robot) const override { return recording_.run().robots[robots_[robot]]; }
    std::span<const Reading> read(std::size_t robot) const override { return recorded(robot).readings; }
    void command(std::size_t /*robot*/, const Command& /*command*/) override {}
    void actuate(std::size_t /*robot*/, const Actuation& /*actuation*/) override {}
    void release(std::size_t /*robot*/, Progress /*progress*/) override {}
    void advance() override { ended_ = !recording_.next() || !recording_.is_tick(); }
    double control_period() const override { return recording_.run().control_period; }
    double time() const override { return recording_.snapshot().time; }
    bool ended() const override { return ended_; }

    /// With what its own controller decided in this tick.
    const RobotSnapshot& recorded(std::size_t robot) const { return recording_.snapshot().robots[robots_[robot]]; }
    /// In the tick where a controller failed, those after it were not.
    bool was_stepped(std::size_t robot) const {
        const auto earlier = std::span(recording_.snapshot().robots).first(robots_[robot]);
        return std::ranges::count(earlier, Progress::failed, &RobotSnapshot::progress) == 0;
    }

private:
    RecordingReader& recording_;
    std::vector<std::size_t> robots_;
    bool ended_ = false;
};

}  // namespace simrob::host
