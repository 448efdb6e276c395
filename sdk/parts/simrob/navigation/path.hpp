// A line to drive along.
#pragma once

#include <simrob/navigation/plane.hpp>
#include <vector>

namespace simrob::navigation {

/// Places on it are given by their distance from its start.
class Path {
public:
    Path() = default;
    explicit Path(const std::vector<Vec>& points);

    const std::vector<Vec>& points() const { return points_; }
    bool is_empty() const { return points_.size() < 2; }
    double length() const { return is_empty() ? 0 : places_.back(); }

    /// Beyond its ends, it runs straight on.
    Vec at(double place) const;
    /// The place nearest to a point, between `from` and `to`.
    double nearest(Vec point, double from, double to) const;
    /// Evenly spaced points from one place to another, at most `spacing` apart.
    std::vector<Vec> sample(double from, double to, double spacing) const;

private:
    std::size_t segment_at(double place) const;

    std::vector<Vec> points_;
    std::vector<double> places_;
};

/// A part of a plan that is driven in one direction.
struct Leg {
    Path path;
    int direction = 1;  ///< -1 in reverse
};

}  // namespace simrob::navigation
