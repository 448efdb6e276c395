#include "core/people/path_corridor.hpp"

#include <DetourPathCorridor.h>

#include <algorithm>

namespace simrob::host {
namespace {

constexpr int most_polygons = 4096;
using PolygonBuffer = std::array<dtPolyRef, most_polygons>;

/// The polygons along a straight line. None if it is blocked, or leaves its place: another might cost more.
std::span<const dtPolyRef> straight_across(const Walkable& surface, const Spot& from, const Vec3& to, Users user,
                                           PolygonBuffer& buffer) {
    // A corner is on an edge, which would stop a ray that went all the way.
    const Vec3 just_short = to - 0.005 * (to - from.position).normalized();
    float stopped_at = 0;
    int count = 0;
    surface.query().raycast(from.polygon, surface.navmesh().to_detour(from.position).data(),
                            surface.navmesh().to_detour(just_short).data(), surface.filter_for(user), &stopped_at,
                            nullptr, buffer.data(), &count, most_polygons);
    const auto crossed = std::span(buffer).first(stopped_at >= 1 ? count : 0);
    const auto is_same_place = [&](dtPolyRef polygon) {
        return surface.place_at(polygon) == surface.place_at(from.polygon);
    };
    return crossed.first(std::ranges::all_of(crossed, is_same_place) ? crossed.size() : 0);
}

/// Across a town, an exact search would try nearly every street. Lower costs give its estimate of the way that is left
/// more weight: it then finds, much sooner, a way that is at most that much dearer than the best.
dtQueryFilter filter_for_distance(dtQueryFilter filter, double distance) {
    constexpr double far = 200;  // m
    constexpr float weight = 1.4F;
    for (int area = 0; area < DT_MAX_AREAS && distance > far; ++area) {
        filter.setAreaCost(area, filter.getAreaCost(area) / weight);
    }
    return filter;
}

/// With one of Detour's functions that put `start` in the place of a chain's first polygons.
void splice(std::vector<dtPolyRef>& chain, std::span<const dtPolyRef> start,
            decltype(dtMergeCorridorStartMoved) merge) {
    const auto count = static_cast<int>(chain.size());
    chain.resize(chain.size() + start.size());
    chain.resize(
        merge(chain.data(), count, static_cast<int>(chain.size()), start.data(), static_cast<int>(start.size())));
}

}  // namespace

bool PathCorridor::find(Walkable& surface, const Spot& from, const Spot& to, Users user,
                        std::span<const dtPolyRef> blocked) {
    PolygonBuffer buffer;
    std::span<const dtPolyRef> found = straight_across(surface, from, to.position, user, buffer);
    if (found.empty() || found.back() != to.polygon || !blocked.empty()) {
        const Walkable::Areas usual = surface.block(blocked);
        const dtQueryFilter filter =
            filter_for_distance(*surface.filter_for(user), (to.position - from.position).norm());
        int count = 0;
        surface.query().findPath(from.polygon, to.polygon, surface.navmesh().to_detour(from.position).data(),
                                 surface.navmesh().to_detour(to.position).data(), &filter, buffer.data(), &count,
                                 most_polygons);
        found = std::span(buffer).first(count);
        surface.restore(usual);
    }
    if (found.empty() || found.back() != to.polygon) return false;
    const auto ride =
        std::ranges::find_if(found, [&](dtPolyRef polygon) { return surface.link_at(polygon) != nullptr; });
    polygons_.assign(found.begin(), ride);
    goal_ = to;
    lift_.reset();
    beyond_lift_ = 0;
    is_detour_ = !blocked.empty();
    if (ride == found.end()) return true;

    const LiftLink& link = *surface.link_at(*ride);
    goal_ = surface.nearest_in(polygons_.back(), link.ends[0]);
    Leg& leg = lift_.emplace(link.upwards);
    if (goal_.position.z() > (link.ends[0].z() + link.ends[1].z()) / 2) std::swap(leg.from, leg.to);
    beyond_lift_ = link.cost * (link.ends[1] - link.ends[0]).norm() + (to.position - goal_.position).head<2>().norm();
    return true;
}

void PathCorridor::follow(const Stride& stride) {
    if (polygons_.empty() || stride.end.polygon == polygons_.front()) return;
    splice(polygons_, std::span(stride.visited).first(stride.visited_count), dtMergeCorridorStartMoved);
}

/// Those ahead, ending with the goal if there are no more than `most`.
std::vector<Vec3> PathCorridor::corners(const Walkable& surface, const Spot& from, int most) const {
    std::vector<DetourPoint> points(most + 1);
    int count = 0;
    surface.query().findStraightPath(surface.navmesh().to_detour(from.position).data(),
                                     surface.navmesh().to_detour(goal_.position).data(), polygons_.data(),
                                     static_cast<int>(polygons_.size()), points.front().data(), nullptr, nullptr,
                                     &count, most + 1);
    std::vector<Vec3> ahead;
    for (int i = 1; i < count; ++i) {
        const Vec3 corner = surface.navmesh().from_detour(points[i].data());
        const bool is_underfoot = ahead.empty() && (corner - from.position).head<2>().norm() < 0.01;
        if (!is_underfoot) ahead.push_back(corner);
    }
    return ahead;
}

PathCorridor::Aim PathCorridor::aim(const Walkable& surface, const Spot& from, Users user, double berth) {
    std::vector<Vec3> ahead = corners(surface, from, 4);
    for (std::size_t far = ahead.size(); far > 1 && !is_detour_; --far) {
        PolygonBuffer buffer;
        const std::span<const dtPolyRef> short_cut = straight_across(surface, from, ahead[far - 1], user, buffer);
        if (short_cut.empty()) continue;
        splice(polygons_, short_cut, dtMergeCorridorStartShortcut);
        ahead = corners(surface, from, 3);
        break;
    }
    if (ahead.size() < 2) return {goal_.position.head<2>(), true};
    const Vec2 sight = (ahead[0] - from.position).head<2>().normalized();
    const double side = cross(sight, (ahead[1] - ahead[0]).head<2>()) > 0 ? -berth : berth;
    return {ahead[0].head<2>() + side * Vec2(-sight.y(), sight.x()), false};
}

double PathCorridor::length(const Walkable& surface, const Spot& from) const {
    double sum = beyond_lift_;
    Vec3 last = from.position;
    for (const Vec3& corner : corners(surface, from, static_cast<int>(polygons_.size()) + 1)) {
        sum += (corner - last).norm();
        last = corner;
    }
    return sum;
}

}  // namespace simrob::host
