// Beams that spread evenly in one plane, as a laser's do. Each solid is tried only with the beams that point at it,
// which among a few solids is much quicker than tracing each beam.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/shape_queries.hpp"

namespace simrob::host {

class BeamFan {
public:
    /// In the xy plane of its own frame. Bearings are from -pi to pi, counted from x towards y.
    BeamFan(double first_bearing, double step, std::size_t count);

    std::size_t size() const { return beams_.size(); }
    /// A unit vector in the frame that `pose` is given in.
    Vec3 direction(const Pose& pose, std::size_t beam) const {
        return pose.rotation.col(0) * beams_[beam].x() + pose.rotation.col(1) * beams_[beam].y();
    }

    /// Calls `visit` with each beam that may meet a solid within `range`, when the fan is at `pose`.
    void for_each_towards(const Pose& pose, const PlacedShape& solid, double range, const auto& visit) const {
        for (const auto& [first, end] : beams_towards(solid.pose.relative(pose), solid.shape.half_size, range)) {
            for (std::size_t beam = first; beam < end; ++beam) {
                visit(beam);
            }
        }
    }

    /// Lowers the distance of each beam that meets a box within `range`. Returns false, and does nothing, for any other
    /// solid, and for a box that the fan starts in or on.
    bool shorten(const Pose& pose, const PlacedShape& solid, double range, std::span<double> distances) const;

private:
    /// Two, since the beams may run round from the last to the first.
    using Runs = std::array<std::pair<std::size_t, std::size_t>, 2>;

    /// `pose` is the fan's, in the frame of a box.
    Runs beams_towards(const Pose& pose, const Vec3& half_size, double range) const;
    std::pair<std::size_t, std::size_t> beams_between(double from, double to) const;

    double first_bearing_;
    double beams_a_radian_;
    std::vector<Vec2> beams_;
};

}  // namespace simrob::host
