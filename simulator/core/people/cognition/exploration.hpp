// How someone looks for what they cannot place: they walk to the nearest floor that they have not yet seen.
#pragma once

#include <functional>

#include "core/people/cognition/sight.hpp"

namespace simrob::host {

class Exploration {
public:
    /// Notes what is in sight, and says where to go: `passable` polygons lead there, and it is `safe`.
    /// Once all has been seen they begin again. Nothing if there is nowhere else to go.
    std::optional<Spot> next_lookout(const Walkable& surface, const Walker& walker, const Sight& sight,
                                     std::uint64_t whim, const std::function<bool(dtPolyRef)>& is_passable,
                                     const std::function<bool(const Vec3&)>& is_safe);

private:
    bool has_seen(dtPolyRef polygon) const { return std::ranges::binary_search(seen_, polygon); }

    std::vector<dtPolyRef> seen_;  ///< in order
    std::optional<Spot> lookout_;
};

}  // namespace simrob::host
