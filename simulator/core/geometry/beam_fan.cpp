#include "core/geometry/beam_fan.hpp"

#include <algorithm>
#include <cmath>

namespace simrob::host {
namespace {

constexpr double bearing_error = 2e-3;  // rad

/// Within that error.
double rough_bearing(double x, double y) {
    const double ratio = std::min(std::abs(x), std::abs(y)) / std::max(std::abs(x), std::abs(y));
    const double in_octant = ratio * (pi / 4 + (1 - ratio) * (0.2447 + 0.0663 * ratio));
    const double in_quadrant = std::abs(y) > std::abs(x) ? pi / 2 - in_octant : in_octant;
    return std::copysign(x < 0 ? pi - in_quadrant : in_quadrant, y);
}

/// A face of a box that is turned towards the fan, with the beams' rates along its three axes.
struct FrontFace {
    double gap;
    Vec2 approach;
    std::array<Vec2, 2> drift;
    std::array<double, 2> start;
    std::array<double, 2> half_size;

    FrontFace(const Pose& fan, const Vec3& half, int axis)
        : gap(std::abs(fan.position[axis]) - half[axis]),
          approach(-std::copysign(1, fan.position[axis]) * fan.rotation.row(axis).head<2>()) {
        for (int i = 0; i < 2; ++i) {
            const int across = (axis + 1 + i) % 3;
            drift[i] = fan.rotation.row(across).head<2>();
            start[i] = fan.position[across];
            half_size[i] = half[across] + edge_tolerance;
        }
    }

    void shorten(const Vec2& beam, double range, double& distance) const {
        const double rate = approach.x() * beam.x() + approach.y() * beam.y();
        if (rate <= parallel_sine || gap >= rate * distance) return;
        const double own = gap / rate;
        const auto is_within = [&](int i) {
            return std::abs(start[i] + own * (drift[i].x() * beam.x() + drift[i].y() * beam.y())) <= half_size[i];
        };
        if (is_within(0) && is_within(1) && own <= range) distance = own;
    }
};

}  // namespace

BeamFan::BeamFan(double first_bearing, double step, std::size_t count)
    : first_bearing_(first_bearing), beams_a_radian_(1 / std::max(step, 1e-12)), beams_(count) {
    for (std::size_t beam = 0; beam < count; ++beam) {
        const double bearing = first_bearing + step * static_cast<double>(beam);
        beams_[beam] = {std::cos(bearing), std::sin(bearing)};
    }
}

std::pair<std::size_t, std::size_t> BeamFan::beams_between(double from, double to) const {
    const auto beams_before = [&](double bearing) {
        const double place = (bearing - first_bearing_) * beams_a_radian_ + 1;
        return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(size())));
    };
    return {beams_before(from), beams_before(to)};
}

BeamFan::Runs BeamFan::beams_towards(const Pose& pose, const Vec3& half_size, double range) const {
    const Vec3& apex = pose.position;
    const Vec3 half = half_size.array() + flush_depth;
    const Vec3 up = pose.rotation.col(2);
    const Vec3 inward = apex.cwiseMax(-half).cwiseMin(half) - apex;
    if (std::abs(up.dot(apex)) > up.cwiseAbs().dot(half) || inward.squaredNorm() > range * range) return {};

    // The slopes of its corners, as seen along the way to its nearest point.
    const Vec2 way(inward.dot(pose.rotation.col(0)), inward.dot(pose.rotation.col(1)));
    const Vec3 ahead = pose.rotation.col(0) * way.x() + pose.rotation.col(1) * way.y();
    const Vec3 left = pose.rotation.col(1) * way.x() - pose.rotation.col(0) * way.y();
    const Vec3 depths = ahead.cwiseProduct(half);
    if (-ahead.dot(apex) - depths.cwiseAbs().sum() < 1e-12) return {{{0, size()}}};
    const auto at_corners = [&](const Vec3& axis) {
        const Vec3 arms = axis.cwiseProduct(half);
        const Eigen::Array4d level = Eigen::Array4d(1, 1, -1, -1) * arms.x() + Eigen::Array4d(1, -1, 1, -1) * arms.y();
        return std::pair<Eigen::Array4d, Eigen::Array4d>(level + (arms.z() - axis.dot(apex)),
                                                         level - (arms.z() + axis.dot(apex)));
    };
    const auto [top_depths, bottom_depths] = at_corners(ahead);
    const auto [top_lefts, bottom_lefts] = at_corners(left);
    const Eigen::Array4d top = top_lefts / top_depths;
    const Eigen::Array4d bottom = bottom_lefts / bottom_depths;
    const auto bearing_at = [&](double slope) {
        return rough_bearing(way.x() - slope * way.y(), way.y() + slope * way.x());
    };
    double from = bearing_at(top.min(bottom).minCoeff()) - bearing_error;
    double to = bearing_at(top.max(bottom).maxCoeff()) + bearing_error;
    if (to < from) to += 2 * pi;
    if (from < -pi) {
        from += 2 * pi;
        to += 2 * pi;
    }
    return {beams_between(from, to), beams_between(from - 2 * pi, to - 2 * pi)};
}

bool BeamFan::shorten(const Pose& pose, const PlacedShape& solid, double range, std::span<double> distances) const {
    if (solid.shape.kind != Shape::Kind::box) return false;
    const Pose inside = solid.pose.relative(pose);
    const Vec3& half = solid.shape.half_size;
    const Vec3 gaps = inside.position.cwiseAbs() - half;
    if (gaps.maxCoeff() < flush_depth) return false;
    const Runs runs = beams_towards(inside, half, range);
    if (runs[0].first == runs[0].second && runs[1].first == runs[1].second) return true;
    for (int axis = 0; axis < 3; ++axis) {
        if (gaps[axis] <= 0) continue;
        const FrontFace face(inside, half, axis);
        for (const auto& [first, end] : runs) {
            for (std::size_t beam = first; beam < end; ++beam) {
                face.shorten(beams_[beam], range, distances[beam]);
            }
        }
    }
    return true;
}

}  // namespace simrob::host
