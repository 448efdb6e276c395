#include "apps/viewer/sketch.hpp"

#include <cmath>

namespace simrob::host::viewer {

Sketch::Sketch(const View& view, double picture_height)
    : eye_(view.eye()), pixel_angle_(View::height_at(1) / picture_height) {
    const Mat3 camera = view.rotation();
    for (std::size_t i = 0; i < dot_rim_.size(); ++i) {
        const double angle = 2 * pi * static_cast<double>(i) / static_cast<double>(dot_rim_.size());
        dot_rim_[i] = camera * Vec3(0, std::cos(angle), std::sin(angle));
    }
}

void Sketch::label(std::string_view meaning, const Colour& colour, LegendEntry::Symbol symbol) {
    if (std::ranges::find(legend_, meaning, &LegendEntry::meaning) == legend_.end())
        legend_.push_back({std::string(meaning), colour, symbol});
}

void Sketch::triangle(const InkedPoint& first, const InkedPoint& second, const InkedPoint& third) {
    if (!(first.position + second.position + third.position).allFinite()) return;
    corners_.insert(corners_.end(), {first, second, third});
}

void Sketch::line(const InkedPoint& from, const InkedPoint& to, double width) {
    const Vec3 sideways = (to.position - from.position).cross(from.position - eye_).normalized();
    const InkedPoint from_left = offset(from, sideways, width / 2);
    const InkedPoint to_right = offset(to, sideways, -width / 2);
    triangle(from_left, offset(from, sideways, -width / 2), to_right);
    triangle(from_left, to_right, offset(to, sideways, width / 2));
}

void Sketch::dot(const InkedPoint& centre, double diameter) {
    const InkedPoint first = offset(centre, dot_rim_[0], diameter / 2);
    for (std::size_t i = 2; i < dot_rim_.size(); ++i) {
        triangle(first, offset(centre, dot_rim_[i - 1], diameter / 2), offset(centre, dot_rim_[i], diameter / 2));
    }
}

void Sketch::solid(const std::array<Vec3, 3>& corners, const Colour& colour) {
    if (!(corners[0] + corners[1] + corners[2]).allFinite()) return;
    for (const Vec3& corner : corners) {
        solid_corners_.push_back({corner, {colour}});
    }
}

void Sketch::shaded_solid(const InkedPoint& first, const InkedPoint& second, const InkedPoint& third) {
    if (!(first.position + second.position + third.position).allFinite()) return;
    solid_corners_.insert(solid_corners_.end(), {first, second, third});
}

void Sketch::marker(const Vec3& centre, const Colour& colour, double pixels) {
    const double radius = 0.7 * pixels / pixels_per_metre(centre);
    const Vec3 across = radius * dot_rim_[0];
    const Vec3 upwards = radius * dot_rim_[2];
    solid({centre + across, centre + upwards, centre - across}, colour);
    solid({centre - across, centre - upwards, centre + across}, colour);
}

void Sketch::outline(const Bounds& box, const Pose& pose, const Ink& ink, double width) {
    const auto corner = [&](int bits) {
        return InkedPoint{pose.to_parent(box.corner(static_cast<Bounds::CornerType>(bits))), ink};
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) line(corner(bits), corner(bits | axis), width);
        }
    }
}

InkedPoint Sketch::offset(const InkedPoint& point, const Vec3& sideways, double pixels) const {
    constexpr double nearer = 0.99;
    const Vec3 from_eye = nearer * (point.position - eye_);
    return {eye_ + from_eye + sideways * (pixels * pixel_angle_ * from_eye.norm()), point.ink};
}

}  // namespace simrob::host::viewer
