#include "tools/report/outline.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS  // Boost.Geometry 1.74 includes one
#include <boost/geometry.hpp>
#include <boost/geometry/geometries/register/linestring.hpp>
#include <boost/geometry/geometries/register/point.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(simrob::host::Vec2, double, boost::geometry::cs::cartesian, x(), y())
BOOST_GEOMETRY_REGISTER_LINESTRING(simrob::host::Outline)

namespace simrob::host {

Outline convex_hull_of(const Outline& points) {
    boost::geometry::model::ring<Vec2> hull;
    boost::geometry::convex_hull(points, hull);
    return {hull.begin(), hull.end()};
}

Outline simplified(const Outline& line, double tolerance) {
    Outline kept;
    boost::geometry::simplify(line, kept, tolerance);
    return kept;
}

Outline silhouette_of(const PlacedShape& solid, const Vec3& right, const Vec3& up) {
    constexpr int directions = 48;
    const auto& [shape, pose] = solid;
    Outline outline;
    for (int i = 0; i < directions; ++i) {
        const double angle = 2 * pi * (i + 0.5) / directions;
        const Vec3 direction = pose.turn_to_local(std::cos(angle) * right + std::sin(angle) * up);
        Vec3 outermost = shape.half_size.cwiseProduct(direction.cwiseSign());
        if (shape.kind == Shape::Kind::sphere) outermost = shape.radius() * direction;
        if (shape.kind == Shape::Kind::cylinder)
            outermost.head<2>() = shape.radius() * direction.head<2>().normalized();
        outline.emplace_back(pose.to_parent(outermost).dot(right), pose.to_parent(outermost).dot(up));
    }
    return outline;
}

}  // namespace simrob::host
