#include "core/people/evacuation/hazards.hpp"

#include <algorithm>
#include <queue>
#include <set>

#include "core/model/schedule.hpp"

namespace simrob::host {
namespace {

constexpr double floors_apart = 1.2;  // m

Vec2 hazard_square_of(const Vec3& point) {
    return ((point.head<2>() / hazard_cell).array().floor() + 0.5) * hazard_cell;
}

std::uint64_t hazard_key(const Vec3& point) {
    return square_key(point.head<2>() / hazard_cell);
}

/// The nearest point of a polygon to the middle of each square around, if that lies in the square.
std::vector<Spot> spots_beside(const Walkable& surface, const Spot& from) {
    std::vector<dtPolyRef> polygons = surface.neighbours_of(from.polygon);
    std::erase_if(polygons, [&](dtPolyRef polygon) {
        return surface.link_at(polygon) != nullptr ||
               (surface.nearest_in(polygon, from.position).position - from.position).norm() > 2 * hazard_cell;
    });
    polygons.push_back(from.polygon);
    std::vector<Spot> spots;
    for (const dtPolyRef polygon : polygons) {
        for (const double x : {-hazard_cell, 0.0, hazard_cell}) {
            for (const double y : {-hazard_cell, 0.0, hazard_cell}) {
                const Vec2 middle = hazard_square_of(from.position) + Vec2(x, y);
                const Spot spot = surface.nearest_in(polygon, {middle.x(), middle.y(), from.position.z()});
                if ((hazard_square_of(spot.position) - middle).norm() < hazard_cell / 2) spots.push_back(spot);
            }
        }
    }
    return spots;
}

/// Dijkstra's search over the parts of squares that lie in each polygon.
HazardSpread spread_of(const HazardScript& script, const Walkable& surface) {
    HazardSpread spread;
    const auto is_farther = [](const HazardSpread::Cell& one, const HazardSpread::Cell& other) {
        return one.distance > other.distance;
    };
    std::priority_queue<HazardSpread::Cell, std::vector<HazardSpread::Cell>, decltype(is_farther)> open;
    std::set<std::pair<std::uint64_t, dtPolyRef>> closed;
    if (const auto origin = surface.locate(script.at.point.value_or(Vec3::Zero()), all_users, hazard_tolerance))
        open.push({*origin});
    while (!open.empty() && open.top().distance <= script.reach) {
        HazardSpread::Cell cell = open.top();
        open.pop();
        if (!closed.emplace(hazard_key(cell.spot.position), cell.spot.polygon).second) continue;
        for (const Spot& next : spots_beside(surface, cell.spot)) {
            if (!closed.contains({hazard_key(next.position), next.polygon}))
                open.push({next, cell.distance + (next.position - cell.spot.position).norm()});
        }
        cell.is_first = spread.distance_at(cell.spot.position) == infinity;
        cell.spot.position.z() = surface.floor_height(cell.spot);
        spread.by_square[hazard_key(cell.spot.position)].push_back(static_cast<std::uint32_t>(spread.cells.size()));
        spread.cells.push_back(cell);
    }
    return spread;
}

}  // namespace

double HazardSpread::distance_at(const Vec3& feet) const {
    const auto square = by_square.find(hazard_key(feet));
    if (square == by_square.end()) return infinity;
    const auto first = std::ranges::find_if(square->second, [&](std::uint32_t cell) {
        return std::abs(cells[cell].spot.position.z() - feet.z()) < floors_apart;
    });
    return first != square->second.end() ? cells[*first].distance : infinity;
}

Hazards::Hazards(HazardsState& state, const Script& script, const Walkable& surface)
    : state_(state), surface_(surface) {
    if (script.evacuation) scripts_ = script.evacuation->hazards;
    for (std::size_t hazard = state.running.size(); hazard < scripts_.size(); ++hazard) {
        state.running.push_back({scripts_[hazard].starts});
    }
}

void Hazards::start_over() {
    state_.covered.clear();
    for (HazardsState::Running& running : state_.running) {
        running = {running.started};
    }
}

void Hazards::advance(double time) {
    for (std::size_t hazard = 0; hazard < size(); ++hazard) {
        HazardsState::Running& running = state_.running[hazard];
        if (time + time_tolerance < running.started) continue;
        if (!running.spread)
            running.spread = std::make_shared<const HazardSpread>(spread_of(scripts_[hazard], surface_));
        const std::vector<HazardSpread::Cell>& cells = running.spread->cells;
        for (; running.reached < cells.size() &&
               cells[running.reached].distance <= radius_at(hazard, time + time_tolerance);
             ++running.reached) {
            const HazardSpread::Cell& cell = cells[running.reached];
            const Eigen::Vector2f middle = hazard_square_of(cell.spot.position).cast<float>();
            if (cell.is_first)
                state_.covered.push_back({middle.x(), middle.y(), static_cast<float>(cell.spot.position.z())});
        }
    }
}

bool Hazards::covers(std::size_t hazard, const Vec3& feet, double time, double margin) const {
    const std::shared_ptr<const HazardSpread>& spread = state_.running[hazard].spread;
    return spread && spread->distance_at(feet) <= radius_at(hazard, time) + margin;
}

void Hazards::append_polygons(std::size_t hazard, double time, std::vector<dtPolyRef>& polygons) const {
    const HazardsState::Running& running = state_.running[hazard];
    for (std::size_t i = 0; i < running.reached && running.spread->cells[i].distance <= radius_at(hazard, time); ++i) {
        const dtPolyRef polygon = running.spread->cells[i].spot.polygon;
        if (std::ranges::find(polygons.rbegin(), polygons.rend(), polygon) == polygons.rend())
            polygons.push_back(polygon);
    }
}

std::optional<Vec3> Hazards::nearest_seen(std::size_t hazard, const Vec3& feet, double range,
                                          const std::function<bool(const Vec3&)>& is_in_view) const {
    constexpr std::size_t most_rays = 12;
    const HazardsState::Running& running = state_.running[hazard];
    std::vector<std::pair<double, std::size_t>> near;
    for (std::size_t i = 0; i < running.reached; ++i) {
        const double squared = (running.spread->cells[i].spot.position - feet).squaredNorm();
        if (squared < range * range) near.emplace_back(squared, i);
    }
    if (near.empty()) return std::nullopt;
    const Vec3& nearest = running.spread->cells[std::ranges::min(near).second].spot.position;
    if (is_in_view(nearest)) return nearest;
    // The newest cells are those that come round a corner.
    for (std::size_t back = 0, rays = 0; back < near.size() && rays < most_rays; ++rays, back += rays * rays) {
        const Vec3& cell = running.spread->cells[near[near.size() - 1 - back].second].spot.position;
        if (is_in_view(cell)) return cell;
    }
    return std::nullopt;
}

}  // namespace simrob::host
