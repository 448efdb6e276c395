// What one person can see from where they are, at one moment.
#pragma once

#include "core/people/crowd.hpp"

namespace simrob::host {

/// Walls, doors and cars hide things. Glass and other people do not.
class Sight {
public:
    /// All must outlive it.
    Sight(const WorldState& world_state, const Crowd& crowd, std::size_t person);

    const Vec3& eye() const { return eye_; }
    double range() const { return range_; }

    /// Whichever way they face. `owner` is what the point lies in, and does not hide it.
    bool is_in_view(const Vec3& point, std::optional<EntityId> owner = {}) const;
    /// The same, but only ahead of them or very near.
    bool sees(const Vec3& point, std::optional<EntityId> owner = {}) const;

    bool looks_all_round = false;

private:
    const WorldState& world_state_;
    Vec3 eye_;
    Vec2 facing_;
    double range_;
    double least_cosine_;
    std::vector<const Obstacle*> screens_;
};

}  // namespace simrob::host
