#include "apps/cli/window/coverage_job.hpp"

#include "tools/coverage/coverage.hpp"

namespace simrob::host {
namespace {

/// Empty for a robot that `simrob coverage` would refuse.
CoverageMap map_coverage(const RobotDescription& robot) {
    try {
        constexpr double coarsening = 2;
        const coverage::Target pole = coverage::standard_target(Value::scalar("pole", {}));
        const coverage::Coverage measured = measure(robot, settings_for({&robot, 1}, pole).coarsened(coarsening));
        CoverageMap map{measured.grid.side};
        for (std::size_t cell = 0; cell < measured.grid.size(); ++cell) {
            if (measured.zone_cells[cell])
                (measured.seen_cells[cell] ? map.seen : map.blind).push_back(measured.grid.centre(cell));
        }
        return map;
    } catch (const InputError&) {
        return {};
    }
}

}  // namespace

const CoverageMap* CoverageJob::latest(const Key& key, const RobotDescription& robot) {
    if (work_.valid() && is_ready()) {
        map_ = work_.get();
        finished_ = started_;
    }
    if (!work_.valid() && started_ != key) {
        started_ = key;
        work_ = std::async(std::launch::async, map_coverage, robot);
    }
    return finished_ && finished_->robot == key.robot ? &map_ : nullptr;
}

}  // namespace simrob::host
