#include "apps/viewer/people_marks.hpp"

#include <algorithm>

#include "apps/viewer/overlays.hpp"
#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {
namespace {

/// As if lit from above.
Colour lit(const Geom& geom, const Vec3& normal) {
    return dimmed(geom.colour.value_or(Colour()), 0.76 + 0.28 * normal.normalized().dot(Vec3(0.35, -0.45, 0.82)));
}

/// Only the half that is towards the eye is drawn.
void sketch_ball(Sketch& sketch, const Geom& ball, bool is_near) {
    const int sides = is_near ? 12 : 5;
    const int rings = is_near ? 4 : 1;
    const Vec3 front = (sketch.eye() - ball.pose.position).normalized();
    const Vec3 across = front.unitOrthogonal();
    const auto normal = [&](int ring, int side) -> Vec3 {
        const double from_front = pi / 2 * ring / rings;
        const double round = 2 * pi * side / sides;
        return std::cos(from_front) * front +
               std::sin(from_front) * (std::cos(round) * across + std::sin(round) * front.cross(across));
    };
    const auto draw = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        const auto on_it = [&](const Vec3& way) -> Vec3 { return ball.pose.position + ball.shape.radius() * way; };
        sketch.solid({on_it(a), on_it(b), on_it(c)}, lit(ball, a + b + c));
    };
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            draw(normal(ring, side), normal(ring + 1, side), normal(ring + 1, side + 1));
            if (ring > 0) draw(normal(ring, side), normal(ring + 1, side + 1), normal(ring, side + 1));
        }
    }
}

/// Only its faces towards the eye are drawn.
void sketch_box(Sketch& sketch, const Geom& box) {
    const Vec3& middle = box.pose.position;
    const Mat3 half = box.pose.rotation * box.shape.half_size.asDiagonal();
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 out = half.col(axis) * (half.col(axis).dot(sketch.eye() - middle) > 0 ? 1 : -1);
        const Vec3 across = half.col((axis + 1) % 3);
        const Vec3 along = half.col((axis + 2) % 3);
        const Vec3 centre = middle + out;
        const Colour shade = lit(box, out);
        sketch.solid({centre - across - along, centre + across - along, centre + across + along}, shade);
        sketch.solid({centre - across - along, centre + across + along, centre - across + along}, shade);
    }
}

void sketch_person(Sketch& sketch, const Person& person, const PersonState& now, std::size_t number) {
    const double wide = person.radius;
    const double scale = sketch.pixels_per_metre(now.position);
    sketch_shade(sketch, {Vec3(-wide, -wide, 0), Vec3(wide, wide, 2 * person.height)},
                 {now.position, rotation_from(now.yaw)});
    for (const Geom& part : figure_of(person, now, number)) {
        const double pixels = 2 * part.shape.half_size.maxCoeff() * scale;
        if (pixels < 2) continue;
        part.shape.kind == Shape::Kind::sphere ? sketch_ball(sketch, part, pixels > 14) : sketch_box(sketch, part);
    }
    if (now.emotion && now.activity != Activity::fallen)
        sketch.dot({now.position + Vec3(0, 0, person.height + 0.22), {colour_of(*now.emotion)}},
                   std::max(0.2 * scale, 5.0));
}

}  // namespace

Colour colour_of(Emotion emotion) {
    if (emotion == Emotion::love) return {1, 0.45F, 0.75F};
    if (emotion == Emotion::fear || emotion == Emotion::fears_confirmed) return {0.68F, 0.5F, 1};
    if (emotion == Emotion::anger || emotion == Emotion::reproach || emotion == Emotion::hate) return {1, 0.3F, 0.25F};
    return is_pleasant(emotion) ? Colour{1, 0.85F, 0.2F} : Colour{0.35F, 0.6F, 1};
}

void sketch_hazard(Sketch& sketch, const PopulationState& now) {
    constexpr double half = hazard_cell / 2;
    for (const auto& [x, y, z] : now.hazard) {
        const auto share = static_cast<float>(std::abs(std::sin(12.9898 * x + 78.233 * y)));  // so that it is mottled
        const Ink ink{{1, 0.22F + 0.3F * share, 0.05F}, 0.75};
        const auto corner = [&, middle = Vec3(x, y, z + 0.04)](double east, double north) {
            return InkedPoint{middle + Vec3(east, north, 0), ink};
        };
        sketch.triangle(corner(-half, -half), corner(half, -half), corner(half, half));
        sketch.triangle(corner(-half, -half), corner(half, half), corner(-half, half));
    }
}

void sketch_people(Sketch& sketch, const Population& population, const PopulationState& now) {
    constexpr std::ptrdiff_t most_figures = 300;
    constexpr double smallest_figure = 12;  // pixels
    std::vector<std::pair<double, std::size_t>> by_scale;
    by_scale.reserve(now.people.size());
    for (std::size_t i = 0; i < now.people.size(); ++i) {
        if (now.people[i].position.allFinite() && now.people[i].activity != Activity::gone)
            by_scale.emplace_back(sketch.pixels_per_metre(now.people[i].position), i);
    }
    const auto first_marker = by_scale.begin() + std::min(most_figures, std::ssize(by_scale));
    std::ranges::nth_element(by_scale, first_marker, std::greater());
    for (auto entry = by_scale.begin(); entry != by_scale.end(); ++entry) {
        const auto [scale, index] = *entry;
        const Person& person = population.people[index];
        if (entry < first_marker && scale * person.height >= smallest_figure) {
            sketch_person(sketch, person, now.people[index], index);
        } else {
            sketch.marker(now.people[index].position + Vec3(0, 0, person.height / 2), person.colour,
                          std::max(2 * person.radius * scale, 4.0));
        }
    }
}

void sketch_lights(Sketch& sketch, const World& world, const Snapshot& now) {
    for (std::size_t i = 0; i < now.population.smart_objects.size(); ++i) {
        const std::optional<Geom> light = light_of(world.population.smart_objects[i], now.population.smart_objects[i]);
        if (!light) continue;
        const Vec3& at = light->pose.position;
        const double pixels = std::max(2 * light->shape.radius() * sketch.pixels_per_metre(at), 5.0);
        sketch.dot({at, {{0.05F, 0.07F, 0.1F}}}, 1.3 * pixels);
        sketch.dot({at, {light->colour.value_or(Colour())}}, pixels);
    }
    for (const Geom& lamp : lit_lamps(world, now)) {
        constexpr int sides = 16;
        const auto rim = [&](int side) {
            return lamp.pose.to_parent(rotation_from(2 * pi * side / sides) *
                                       Vec3(lamp.shape.radius(), 0, lamp.shape.half_size.z()));
        };
        for (int side = 1; side + 1 < sides; ++side) {
            sketch.solid({rim(0), rim(side), rim(side + 1)}, lamp.colour.value_or(Colour()));
        }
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
