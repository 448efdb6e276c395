// Obstacles as points on their outlines, with exact tests of a robot's rectangle against them.
#pragma once

#include <optional>
#include <simrob/navigation/arc.hpp>
#include <simrob/navigation/box.hpp>
#include <simrob/navigation/footprint.hpp>
#include <simrob/navigation/occupancy.hpp>

namespace simrob::navigation {

struct SurfacePoint {
    Vec at;
    Vec normal;  ///< of length 1, towards the open
};

/// Along the edges between free cells and the others, at most `spacing` apart, and up to `reach` from `centre`.
std::vector<SurfacePoint> outline_of(const OccupancyGrid& map, double spacing, Vec centre = {},
                                     double reach = HUGE_VAL);

/// A margin lengthens and widens the rectangle by that much on each side. Its corner can slip between two points, so
/// they should be no farther apart than the margin.
class Obstacles {
public:
    Obstacles() = default;
    explicit Obstacles(std::vector<Vec> points);
    explicit Obstacles(const std::vector<SurfacePoint>& outline);

    /// In no particular order.
    const std::vector<Vec>& points() const { return points_; }
    std::optional<Vec> nearest(Vec point, double reach) const;

    /// The widest margin that is free at a pose, up to `most`. Negative if a point is inside the rectangle.
    double margin_at(const Footprint& body, const Pose& pose, double most) const;
    /// How much of an arc, from 0 to 1, can be driven before a point comes within `margin`. Tyres that the steering
    /// turns out of the rectangle count too.
    double free_share(const Footprint& body, const Pose& from, const Arc& arc, double margin) const;

private:
    /// A circle round some of the points. Its first half is the next node.
    struct Node {
        Vec centre;
        double radius = 0;
        std::size_t first = 0;
        std::size_t end = 0;
        std::size_t after = 0;  ///< the first node that is no part of it
    };

    double free_share(const Box& box, const Pose& from, const Arc& arc) const;
    void build(std::size_t first, std::size_t end);
    /// Calls `visit` with the points of each circle for which `matters(centre, radius)`.
    template <typename Matters, typename Visit>
    void search(Matters matters, Visit visit) const;

    std::vector<Vec> points_;
    std::vector<Node> nodes_;
};

}  // namespace simrob::navigation
