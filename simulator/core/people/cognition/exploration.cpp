#include "core/people/cognition/exploration.hpp"

#include <queue>
#include <unordered_set>

namespace simrob::host {
namespace {

/// From 1 to 2. It makes some ways look longer to one person than to another, so that a crowd spreads out.
double reluctance(std::uint64_t whim, dtPolyRef polygon) {
    Hash draw;
    draw.add_word(whim);
    draw.add_word(polygon);
    return 1 + std::ldexp(static_cast<double>(draw.value() >> 11U), -53);
}

}  // namespace

std::optional<Spot> Exploration::next_lookout(const Walkable& surface, const Walker& walker, const Sight& sight,
                                              std::uint64_t whim, const std::function<bool(dtPolyRef)>& is_passable,
                                              const std::function<bool(const Vec3&)>& is_safe) {
    constexpr double nook = 0.5;  // m^2; nothing is hidden there
    const double seen_well = 0.6 * sight.range();
    const auto is_unseen = [&](const Spot& middle) {
        if (has_seen(middle.polygon) || surface.area_of(middle.polygon) < nook || !is_safe(middle.position))
            return false;
        const Vec3 point = middle.position + Vec3(0, 0, 1);
        const double distance = (middle.position - walker.spot.position).norm();
        if (distance > 1.5 && (distance > seen_well || !sight.is_in_view(point))) return true;
        seen_.insert(std::ranges::lower_bound(seen_, middle.polygon), middle.polygon);
        return false;
    };
    if (lookout_ && !(is_passable(lookout_->polygon) && is_unseen(*lookout_))) lookout_.reset();

    // Dijkstra's search, as far as they can see, and on from there until it meets something new.
    using Reached = std::pair<double, dtPolyRef>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
    std::unordered_set<dtPolyRef> closed;
    for (open.emplace(0, walker.spot.polygon); !open.empty() && !(lookout_ && open.top().first > 3 * seen_well);) {
        const auto [cost, polygon] = open.top();
        open.pop();
        if (!closed.insert(polygon).second) continue;
        const Spot middle = surface.middle_of(polygon);
        if (is_unseen(middle) && !lookout_) lookout_ = middle;
        for (const dtPolyRef next : surface.neighbours_of(polygon)) {
            if (closed.contains(next) || !surface.admits(next, walker.user) || !is_passable(next)) continue;
            open.emplace(cost + (surface.middle_of(next).position - middle.position).norm() * reluctance(whim, next),
                         next);
        }
    }
    if (!lookout_) seen_.clear();
    return lookout_;
}

}  // namespace simrob::host
