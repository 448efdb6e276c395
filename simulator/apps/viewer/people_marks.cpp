#include "apps/viewer/people_marks.hpp"

#include <algorithm>

#include "apps/viewer/overlays.hpp"

namespace simrob::host::viewer {
namespace {

Colour dimmed(const Colour& colour, double share) {
    const auto factor = static_cast<float>(share);
    return {colour[0] * factor, colour[1] * factor, colour[2] * factor};
}

/// A box that hangs from the origin of `joint`, shaded as if lit from above. Only its faces towards the eye are drawn.
void sketch_limb(Sketch& sketch, const Pose& joint, const Vec3& size, const Colour& colour) {
    const Vec3 light = Vec3(0.35, -0.45, 0.82).normalized();
    const Vec3 middle = joint.to_parent({0, 0, -size.z() / 2});
    const Mat3 half = joint.rotation * (size / 2).asDiagonal();
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 out = half.col(axis) * (half.col(axis).dot(sketch.eye() - middle) > 0 ? 1 : -1);
        const Vec3 across = half.col((axis + 1) % 3);
        const Vec3 along = half.col((axis + 2) % 3);
        const Vec3 centre = middle + out;
        const Colour shade = dimmed(colour, 0.76 + 0.28 * out.normalized().dot(light));
        sketch.solid({centre - across - along, centre + across - along, centre + across + along}, shade);
        sketch.solid({centre - across - along, centre + across + along, centre - across + along}, shade);
    }
}

/// Lengths are shares of the height, and widths of the radius.
void sketch_geom(Sketch& sketch, const Person& person, const PersonState& now, std::size_t number) {
    constexpr auto skins = std::to_array<Colour>({{0.94F, 0.77F, 0.64F}, {0.55F, 0.37F, 0.26F}, {0.80F, 0.60F, 0.44F}});
    constexpr auto hairs =
        std::to_array<Colour>({{0.16F, 0.11F, 0.08F}, {0.42F, 0.27F, 0.12F}, {0.1F, 0.1F, 0.1F}, {0.6F, 0.6F, 0.6F}});
    constexpr Colour trousers{0.20F, 0.24F, 0.34F};
    const double tall = person.height;
    const double wide = person.radius;
    const double phase = 2 * pi * now.distance / (0.85 * tall) + static_cast<double>(number);
    const double swing = 0.45 * std::min(now.speed, 1.0) * std::sin(phase);
    const Pose body{now.position, rotation_from(now.yaw)};
    const auto joint = [&](double left, double up, double pitch = 0) {
        return body * Pose{{0, left * wide, up * tall}, rotation_from(0, pitch)};
    };
    sketch_shade(sketch, {Vec3(-wide, -wide, 0), Vec3(wide, wide, 2 * tall)}, body);
    for (const double side : {-1.0, 1.0}) {
        sketch_limb(sketch, joint(0.42 * side, 0.48, side * swing), {0.7 * wide, 0.7 * wide, 0.48 * tall}, trousers);
        sketch_limb(sketch, joint(1.05 * side, 0.82, -side * swing), {0.5 * wide, 0.42 * wide, 0.36 * tall},
                    dimmed(person.colour, 0.85));
    }
    sketch_limb(sketch, joint(0, 0.84), {1.05 * wide, 1.65 * wide, 0.38 * tall}, person.colour);
    sketch_limb(sketch, joint(0, 0.97), {wide, 0.92 * wide, 0.125 * tall}, skins.at(number % skins.size()));
    sketch_limb(sketch, joint(0, 1) * Pose{{-0.08 * wide, 0, 0}}, {1.05 * wide, 1.02 * wide, 0.05 * tall},
                hairs.at(number % hairs.size()));
}

}  // namespace

void sketch_people(Sketch& sketch, const Population& population, const PopulationState& now) {
    constexpr std::ptrdiff_t most_figures = 400;
    constexpr double smallest_figure = 12;  // pixels
    std::vector<std::pair<double, std::size_t>> by_scale;
    by_scale.reserve(now.people.size());
    for (std::size_t i = 0; i < now.people.size(); ++i) {
        if (now.people[i].position.allFinite())
            by_scale.emplace_back(sketch.pixels_per_metre(now.people[i].position), i);
    }
    const auto first_marker = by_scale.begin() + std::min(most_figures, std::ssize(by_scale));
    std::ranges::nth_element(by_scale, first_marker, std::greater());
    for (auto entry = by_scale.begin(); entry != by_scale.end(); ++entry) {
        const auto [scale, index] = *entry;
        const Person& person = population.people[index];
        if (entry < first_marker && scale * person.height >= smallest_figure) {
            sketch_geom(sketch, person, now.people[index], index);
        } else {
            sketch.marker(now.people[index].position + Vec3(0, 0, person.height / 2), person.colour,
                          std::max(2 * person.radius * scale, 4.0));
        }
    }
}

void sketch_lights(Sketch& sketch, const Population& population, const PopulationState& now) {
    constexpr double lamp = 0.35;  // m
    for (std::size_t i = 0; i < now.smart_objects.size(); ++i) {
        const SmartObject& smart_object = population.smart_objects[i];
        const std::optional<Colour>& light = smart_object.states[now.smart_objects[i]].light;
        if (!light) continue;
        const double pixels = std::max(lamp * sketch.pixels_per_metre(smart_object.position), 5.0);
        sketch.dot({smart_object.position, {{0.05F, 0.07F, 0.1F}}}, 1.3 * pixels);
        sketch.dot({smart_object.position, {dimmed(*light, 1 / std::max(std::ranges::max(*light), 0.1F))}}, pixels);
    }
}

void sketch_place(Sketch& sketch, const Place& place, const Ink& ink, double width) {
    const auto corner = [&](std::size_t i) {
        const Vec2& point = place.outline[i % place.outline.size()];
        return InkedPoint{{point.x(), point.y(), place.level}, ink};
    };
    for (std::size_t i = 0; i < place.outline.size(); ++i) {
        sketch.line(corner(i), corner(i + 1), width);
    }
}

}  // namespace simrob::host::viewer
