// Measures a robot's coverage beside the window, so that dragging a sensor never waits for it.
#pragma once

#include <future>

#include "apps/viewer/edit_target.hpp"
#include "core/model/scenario.hpp"

namespace simrob::host {

class CoverageJob {
public:
    /// Which robot, and in which of the session's runs.
    struct Key {
        std::size_t robot = 0;
        std::size_t run = 0;

        bool operator==(const Key&) const = default;
    };

    /// The newest map of that robot, which may be from an earlier run; or null. Starts on a new one if it is idle.
    const CoverageMap* latest(const Key& key, const RobotDescription& robot);
    bool is_busy() const { return work_.valid() && !is_ready(); }

private:
    bool is_ready() const { return work_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

    std::future<CoverageMap> work_;
    std::optional<Key> started_;
    std::optional<Key> finished_;
    CoverageMap map_;
};

}  // namespace simrob::host
