#include "io/scenario/wall_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/scenario/geom_reader.hpp"
#include "io/scenario/surface_reader.hpp"

namespace simrob::host {
namespace {

/// A closed wall ends with its first point again.
std::vector<Vec3> read_corners(const Value& points, bool is_closed) {
    constexpr double shortest = 1e-4;  // m
    std::vector<Vec3> corners;
    for (const Value& point : points.as_list()) {
        const Vec3 corner = read_point(point);
        if (!corners.empty() && std::abs(corner.z() - corners.front().z()) > shortest)
            point.fail("a wall stands on one level; give all its points the same z");
        if (!corners.empty() && (corner - corners.back()).head<2>().norm() < shortest)
            point.fail("two points in a row are in the same place; move or remove one");
        corners.push_back(corner);
    }
    if (corners.size() < 2) points.fail("a wall needs at least two points; add one");
    if (is_closed && (corners.front() - corners.back()).head<2>().norm() >= shortest)
        corners.push_back(corners.front());
    return corners;
}

/// How far two parts go on beyond their common corner, in thicknesses, so that their outer edges meet. At a sharp
/// corner it is less, or their ends would stick out.
double corner_overlap(const Vec3& before, const Vec3& after) {
    const double turn = std::acos(std::clamp(before.normalized().dot(after.normalized()), -1.0, 1.0));
    return std::tan(std::min(turn, pi - turn) / 2) / 2;
}

}  // namespace

std::string default_wall_name(std::size_t index) {
    return fmt::format("wall {}", index + 1);
}

std::vector<Object> read_wall(const Value& item, std::size_t index) {
    Fields fields(item);
    const std::string name = fields.text("name", default_wall_name(index));
    const bool is_closed = fields.flag("closed", false);
    const std::vector<Vec3> corners = read_corners(fields.required("points"), is_closed);
    const double height = fields.number("height", rule::length.between(1e-3, 1e3), default_wall_height);
    const double thickness = fields.number("thickness", rule::length.between(1e-3, 100), default_wall_thickness);
    Object material;
    material.geom.colour = read_colour(fields);
    read_surfaces(fields, material);
    fields.finish();
    // Darker than other fixed shapes, or a thin wall would hardly show from above. Its reflectance stays theirs.
    if (!material.geom.colour) material.geom.colour = Colour{0.3F, 0.36F, 0.47F};

    const std::size_t count = corners.size() - 1;
    const auto part = [&](std::size_t i) -> Vec3 { return corners[i % count + 1] - corners[i % count]; };
    // A free end goes on by half the thickness, so that two walls that end at one point make a full corner.
    const auto overlap = [&](std::size_t corner) {
        const bool is_free = !is_closed && (corner == 0 || corner == count);
        return thickness * (is_free ? 0.5 : corner_overlap(part(corner + count - 1), part(corner)));
    };
    std::vector<Object> parts(count, material);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 along = part(i).normalized();
        const Vec3 from = corners[i] - overlap(i) * along;
        const Vec3 to = corners[i + 1] + overlap(i + 1) * along;
        parts[i].name = fmt::format("{} part {}", name, i + 1);
        parts[i].geom.shape = Shape::box({(to - from).norm(), thickness, height});
        parts[i].geom.pose = {(from + to) / 2 + Vec3(0, 0, height / 2),
                              rotation_from(std::atan2(along.y(), along.x()))};
    }
    return parts;
}

}  // namespace simrob::host
