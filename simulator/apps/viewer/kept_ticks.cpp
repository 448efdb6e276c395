#include "apps/viewer/kept_ticks.hpp"

#include <algorithm>

namespace simrob::host::viewer {
namespace {

template <typename Item>
std::size_t bytes_of(const std::vector<Item>& items) {
    return items.capacity() * sizeof(Item);
}

/// What it shares with the same robot in the tick `before` is not counted again.
std::size_t bytes_of(const RobotSnapshot& robot, const RobotSnapshot* before) {
    std::size_t bytes = bytes_of(robot.links) + bytes_of(robot.readings) + bytes_of(robot.sampled_from) +
                        bytes_of(robot.echoes) + bytes_of(robot.actuations) + bytes_of(robot.report.values) +
                        robot.task_status.size();
    for (const Reading& reading : robot.readings) {
        bytes += bytes_of(reading.values) + (reading.image ? reading.image->size() : 0);
    }
    for (const Drawing& drawing : robot.report.drawings) {
        bytes += sizeof drawing + bytes_of(drawing.points);
    }
    const bool has_new_grid = robot.report.grid && (before == nullptr || before->report.grid != robot.report.grid);
    return bytes + (has_new_grid ? robot.report.grid->cells.size() : 0);
}

std::size_t bytes_of(const Snapshot& tick, const Snapshot* before) {
    const PopulationState& population = tick.population;
    std::size_t bytes = sizeof tick + bytes_of(tick.objects) + bytes_of(tick.robots) + bytes_of(population.people) +
                        bytes_of(population.places) + bytes_of(population.hazard) + bytes_of(population.minds);
    for (const Awareness& mind : population.minds) {
        bytes += bytes_of(mind.memories);
    }
    for (std::size_t i = 0; i < tick.robots.size(); ++i) {
        bytes +=
            bytes_of(tick.robots[i], before != nullptr && i < before->robots.size() ? &before->robots[i] : nullptr);
    }
    return bytes;
}

}  // namespace

void KeptTicks::add(Snapshot tick) {
    const std::size_t bytes = bytes_of(tick, ticks_.empty() ? nullptr : &ticks_.back().snapshot);
    ticks_.push_back({std::move(tick), bytes});
    bytes_ += bytes;
    while (bytes_ > budget_ && size() > 2) {
        keep_last(size() - 1);
    }
}

void KeptTicks::keep_last(std::size_t count) {
    for (; size() > count; ticks_.pop_front()) {
        bytes_ -= ticks_.front().bytes;
    }
}

std::size_t KeptTicks::index_at(double time) const {
    const auto later = std::ranges::upper_bound(ticks_, time, {}, [](const Tick& tick) { return tick.snapshot.time; });
    return later == ticks_.begin() ? 0 : static_cast<std::size_t>(later - ticks_.begin()) - 1;
}

}  // namespace simrob::host::viewer
