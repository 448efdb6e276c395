// The chain of polygons that leads one person to their goal.
#pragma once

#include "core/people/walkable.hpp"

namespace simrob::host {

class PathCorridor {
public:
    /// The cheapest, at the costs that `surface` has, and a very high one for what is `blocked`.
    /// False, and unchanged, if there is none.
    bool find(Walkable& surface, const Spot& from, const Spot& to, Users user, std::span<const dtPolyRef> blocked = {});

    /// It is where they wait for the `lift`, if they have to take one.
    const Spot& goal() const { return goal_; }
    const std::optional<Leg>& lift() const { return lift_; }
    std::span<const dtPolyRef> polygons() const { return polygons_; }
    void follow(const Stride& stride);

    struct Aim {
        Vec2 point = Vec2::Zero();
        bool is_goal = false;
    };
    /// The goal if it is in sight, or else a point `berth` outside the next corner. Takes any short cut that has
    /// opened.
    Aim aim(const Walkable& surface, const Spot& from, Users user, double berth);

    /// With each metre at its face value, and what follows a lift as the crow flies.
    double length(const Walkable& surface, const Spot& from) const;
    /// Where it bends. If there are no more than `most`, the last is its goal, or the middle of the polygon at its
    /// `horizon`.
    std::vector<Vec3> corners(const Walkable& surface, const Spot& from, int most,
                              std::size_t horizon = SIZE_MAX) const;

private:
    std::vector<dtPolyRef> polygons_;
    Spot goal_;
    std::optional<Leg> lift_;
    double beyond_lift_ = 0;  ///< m
    bool is_detour_ = false;  ///< a short cut would lead back to what is blocked
};

}  // namespace simrob::host
