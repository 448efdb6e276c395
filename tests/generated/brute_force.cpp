#include "generated/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace simrob::host::test::plain {
namespace {

/// In the solid's frame.
double local_depth(const Solid& solid, const Point& point) {
    const Point within = solid.half - point.cwiseAbs();
    if (solid.form == Form::box) return within.minCoeff();
    if (solid.form == Form::sphere) return solid.half.x() - point.norm();
    return std::min(within.z(), solid.half.x() - point.head<2>().norm());
}

/// Tries each plane and each curved surface that bounds the solid, and keeps the nearest point that is on the solid.
Strike cast(const Solid& solid, const Point& from, const Point& along) {
    Strike nearest;
    const auto offer = [&](double distance, const Point& normal, double curve) {
        if (!(distance >= 0 && distance < nearest.distance) || local_depth(solid, from + distance * along) < -1e-11)
            return;
        nearest = {distance, std::acos(std::min(std::abs(normal.dot(along)), 1.0)), curve};
    };
    const int first_flat = solid.form == Form::box ? 0 : solid.form == Form::cylinder ? 2 : 3;
    for (int axis = first_flat; axis < 3; ++axis) {
        for (const double side : {-1, 1}) {
            const double distance = (side * solid.half[axis] - from[axis]) / along[axis];
            const bool is_on_rim =
                solid.form == Form::cylinder && (from + distance * along).head<2>().norm() > 0.997 * solid.half.x();
            offer(distance, Point::Unit(axis), is_on_rim ? solid.half.x() : 0);
        }
    }
    if (solid.form == Form::box) return nearest;
    const Point mask(1, 1, solid.form == Form::sphere ? 1 : 0);
    const Point start = from.cwiseProduct(mask);
    const Point way = along.cwiseProduct(mask);
    const double radius = solid.half.x();
    const double root = std::sqrt(radius * radius * way.squaredNorm() - start.cross(way).squaredNorm());
    for (const double side : {-1, 1}) {
        const double distance = (side * root - start.dot(way)) / way.squaredNorm();
        offer(distance, (start + distance * way) / radius, radius);
    }
    return nearest;
}

/// On a lattice through its volume and over its surface, in the world's frame.
std::vector<Point> points_of(const Solid& solid) {
    std::vector<Point> points;
    for (int i = 0; i < 125; ++i) {
        const Eigen::Vector3i place(i % 5, i / 5 % 5, i / 25);
        Point point = (place.cast<double>().array() - 2) / 2;
        const Eigen::Index round = solid.form == Form::sphere ? 3 : solid.form == Form::cylinder ? 2 : 0;
        if (round > 0 && !point.head(round).isZero())
            point.head(round) *= point.head(round).cwiseAbs().maxCoeff() / point.head(round).norm();
        points.emplace_back(solid.frame * point.cwiseProduct(solid.half));
    }
    return points;
}

}  // namespace

Strike cast(const std::vector<Solid>& solids, const Point& origin, const Point& direction, bool is_light) {
    Strike nearest;
    for (const Solid& solid : solids) {
        if (is_light && solid.is_glass) continue;
        const Eigen::Matrix3d back = solid.frame.linear().transpose();
        const Strike strike = cast(solid, back * (origin - solid.frame.translation()), back * direction);
        if (strike.distance < nearest.distance) nearest = strike;
    }
    return nearest;
}

double depth_in(const Solid& solid, const Point& point) {
    return local_depth(solid, solid.frame.linear().transpose() * (point - solid.frame.translation()));
}

double overlap(const Solid& one, const Solid& other) {
    if (depth_in(one, other.frame.translation()) < -other.half.norm() ||
        depth_in(other, one.frame.translation()) < -one.half.norm()) {
        return -none;
    }
    double deepest = -none;
    for (const Point& point : points_of(one)) {
        deepest = std::max(deepest, depth_in(other, point));
    }
    for (const Point& point : points_of(other)) {
        deepest = std::max(deepest, depth_in(one, point));
    }
    return deepest;
}

double bottom_of(const Solid& solid) {
    const Point up = solid.frame.linear().row(2).cwiseAbs();
    const double drop = solid.form == Form::box      ? up.dot(solid.half)
                        : solid.form == Form::sphere ? solid.half.x()
                                                     : up.z() * solid.half.z() + up.head<2>().norm() * solid.half.x();
    return solid.frame.translation().z() - drop;
}

}  // namespace simrob::host::test::plain
