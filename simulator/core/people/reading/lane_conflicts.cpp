#include "core/people/reading/lane_conflicts.hpp"

#include <algorithm>
#include <map>

#include "core/people/reading/lane_reader.hpp"
#include "core/people/reading/swept_path.hpp"

namespace simrob::host {
namespace {

struct PointId {
    std::size_t lane;
    std::size_t index;
};

bool are_close(std::span<const Lane> lanes, std::span<const SweptPath> swept, PointId one, PointId other) {
    constexpr double slack = 0.3;      // m
    constexpr double bridge = 2.5;     // m
    constexpr double clearance = 0.1;  // m
    const Vec3 offset = lanes[one.lane].points[one.index] - lanes[other.lane].points[other.index];
    if (std::abs(offset.z()) >= bridge) return false;
    const SweptSection& first = swept[one.lane][one.index];
    const SweptSection& second = swept[other.lane][other.index];
    const double reach = first.half_width + second.half_width + clearance;
    const bool bodies_meet =
        first.half_width > 0 && second.half_width > 0 && (first.middle - second.middle).norm() < reach;
    if (one.lane == other.lane) {  // they count only if they lie on the two sides of a hairpin bend
        const double apart = static_cast<double>(other.index - one.index) * lanes[one.lane].spacing();
        return bodies_meet && apart > 2 * reach;
    }
    return bodies_meet || offset.head<2>().norm() < (lanes[one.lane].width + lanes[other.lane].width) / 2 - slack;
}

/// For each two lanes, the earlier first: the indices of their points that are too close for vehicles to pass.
using ClosePoints = std::map<std::pair<std::size_t, std::size_t>, std::vector<std::pair<std::size_t, std::size_t>>>;

ClosePoints find_close_points(std::span<const Lane> lanes, std::span<const SweptPath> swept) {
    constexpr double square = 10;  // m; no lane is wider
    std::map<std::pair<long, long>, std::vector<PointId>> by_square;
    ClosePoints close;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        for (std::size_t i = 0; i < lanes[lane].points.size(); ++i) {
            const Vec3& point = lanes[lane].points[i];
            const std::pair key(std::lround(point.x() / square), std::lround(point.y() / square));
            for (int around = 0; around < 9; ++around) {
                for (const PointId earlier : by_square[{key.first + around % 3 - 1, key.second + around / 3 - 1}]) {
                    if (are_close(lanes, swept, earlier, {lane, i}))
                        close[{earlier.lane, lane}].emplace_back(earlier.index, i);
                }
            }
            by_square[key].push_back({lane, i});
        }
    }
    return close;
}

/// Not where one lane goes on as the other, or where both begin: there drivers just follow each other.
void add_conflict(RoadScript& roads, const std::array<std::size_t, 2>& lanes, const Eigen::AlignedBox2d& stretch) {
    const auto begins_here = [&](int side) { return stretch.min()[side] < 1; };
    const auto leads_on = [&](int side) {
        const Lane& lane = roads.lanes[lanes.at(side)];
        return stretch.max()[side] > lane.length - 1 && begins_here(1 - side) &&
               std::ranges::count(lane.next, lanes.at(1 - side)) > 0;
    };
    const bool is_fork =
        begins_here(0) && begins_here(1) &&
        (roads.lanes[lanes[0]].points.front() - roads.lanes[lanes[1]].points.front()).norm() < 2 * lanes_meet;
    for (int side = 0; side < 2 && is_fork; ++side) {
        roads.lanes[lanes.at(side)].siblings.emplace_back(lanes.at(1 - side), stretch.max()[side]);
    }
    if (is_fork || leads_on(0) || leads_on(1)) return;
    for (const int side : {0, 1}) {
        roads.lanes[lanes.at(side)].marks.push_back(
            {LaneMark::Kind::conflict, stretch.min()[side], stretch.max()[side], roads.conflict_lanes.size()});
        roads.conflict_lanes.push_back(lanes.at(side));
    }
}

}  // namespace

void mark_conflicts(RoadScript& roads, std::span<const VehicleScript> vehicles) {
    constexpr double apart = 4;  // m
    for (auto& [pair, points] : find_close_points(roads.lanes, swept_paths(roads, vehicles))) {
        std::ranges::sort(points);
        // Each has the metres along the first lane as x, and along the second as y.
        std::vector<Eigen::AlignedBox2d> stretches;
        for (const auto& [i, j] : points) {
            const Vec2 along(static_cast<double>(i) * roads.lanes[pair.first].spacing(),
                             static_cast<double>(j) * roads.lanes[pair.second].spacing());
            const auto same = std::ranges::find_if(
                stretches, [&](const auto& stretch) { return stretch.exteriorDistance(along) < apart; });
            (same != stretches.end() ? *same : stretches.emplace_back()).extend(along);
        }
        for (const Eigen::AlignedBox2d& stretch : stretches) {
            add_conflict(roads, {pair.first, pair.second}, stretch);
        }
    }
}

}  // namespace simrob::host
