#include "tools/search/body_surface.hpp"

namespace simrob::host::search {
namespace {

/// Within the shape's frame. Negative inside, and never more than the true distance.
double distance_to(const Shape& shape, const Vec3& point) {
    switch (shape.kind) {
        case Shape::Kind::box:
            return (point.cwiseAbs() - shape.half_size).maxCoeff();
        case Shape::Kind::cylinder:
            return std::max(point.head<2>().norm() - shape.radius(), std::abs(point.z()) - shape.half_size.z());
        default:
            return point.norm() - shape.radius();
    }
}

/// The distance is convex along the ray, so Newton's method nears its first zero from outside, or turns away.
std::optional<SurfacePoint> first_touch(const PlacedShape& solid, const Vec3& start, const Vec3& inwards) {
    constexpr double nudge = 1e-6;
    const auto distance = [&](const Vec3& point) {
        return distance_to(solid.shape, solid.pose.to_local(point)) - nudge / 100;
    };
    Vec3 point = start;
    for (int step = 0; step < 100; ++step) {
        const Vec3 outside = point - nudge * inwards;
        const double closing = (distance(outside) - distance(point)) / nudge;
        if (distance(point) < nudge / 100) {
            const auto slope = [&](const Vec3& axis) {
                return distance(outside + nudge / 10 * axis) - distance(outside - nudge / 10 * axis);
            };
            return SurfacePoint{point, std::atan2(slope(Vec3::UnitY()), slope(Vec3::UnitX()))};
        }
        if (closing < nudge) break;
        point += distance(point) / closing * inwards;
    }
    return std::nullopt;
}

}  // namespace

std::optional<SurfacePoint> find_surface(std::span<const BodyPart> body, double side, double across, double height) {
    const Vec3 outwards(std::cos(side), std::sin(side), 0);
    std::optional<SurfacePoint> outermost;
    for (const BodyPart& part : body) {
        const double clear_of_it = part.solid.pose.position.norm() + 2 * part.solid.shape.half_size.norm();
        const Vec3 start = clear_of_it * outwards + across * Vec3::UnitZ().cross(outwards) + height * Vec3::UnitZ();
        const std::optional<SurfacePoint> touch = first_touch(part.solid, start, -outwards);
        if (touch && (!outermost || (touch->at - outermost->at).dot(outwards) > 0)) outermost = touch;
    }
    return outermost;
}

}  // namespace simrob::host::search
