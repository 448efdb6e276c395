#include "apps/viewer/people_marks.hpp"

#include <algorithm>
#include <utility>

#include "core/rendering/appearance.hpp"

namespace simrob::host::viewer {
namespace {

/// As if lit from above, and a little from the eye, so that a face is never dark.
Colour lit(const Geom& geom, const Vec3& normal, const Vec3& to_eye) {
    return dimmed(geom.colour.value_or(Colour()),
                  0.66 + 0.22 * normal.dot(Vec3(0.35, -0.45, 0.82)) + 0.2 * std::max(normal.dot(to_eye), 0.0));
}

/// Only its triangles towards the eye are drawn. `corners` is working memory.
void sketch_body_part(Sketch& sketch, const Geom& geom, std::vector<InkedPoint>& corners) {
    const auto as_vector = [](const std::array<float, 3>& triple) { return Vec3(triple[0], triple[1], triple[2]); };
    const MeshPart& part = geom.mesh->parts.front();
    const Vec3 to_eye = (sketch.eye() - geom.pose.position).normalized();
    corners.clear();
    for (const Vertex& vertex : part.vertices) {
        corners.push_back({geom.pose.to_parent(as_vector(vertex.position).cwiseProduct(geom.mesh_scale)),
                           {lit(geom, geom.pose.turn_to_parent(as_vector(vertex.normal)), to_eye)}});
    }
    for (const auto& [a, b, c] : part.triangles) {
        const Vec3& first = corners[a].position;
        if ((corners[b].position - first).cross(corners[c].position - first).dot(sketch.eye() - first) > 0)
            sketch.shaded_solid(corners[a], corners[b], corners[c]);
    }
}

/// A soft, dark disc on the floor.
void sketch_foot_shade(Sketch& sketch, const Vec3& feet, double radius) {
    constexpr int sides = 8;
    constexpr Colour dark{0, 0, 0.05F};
    const Vec3 centre = feet + Vec3(0, 0, 0.015);
    const auto rim = [&](int side) {
        return InkedPoint{centre + radius * rotation_from(2 * pi * side / sides).col(0), {dark, 0}};
    };
    for (int side = 0; side < sides; ++side) {
        sketch.triangle({centre, {dark, 0.5}}, rim(side), rim(side + 1));
    }
}

LegendEntry legend_of(Emotion emotion) {
    if (emotion == Emotion::love) return {"Feels love", {1, 0.45F, 0.75F}};
    if (emotion == Emotion::fear || emotion == Emotion::fears_confirmed) return {"Feels fear", {0.68F, 0.5F, 1}};
    if (emotion == Emotion::anger || emotion == Emotion::reproach || emotion == Emotion::hate)
        return {"Feels anger, reproach or hate", {1, 0.3F, 0.25F}};
    if (is_pleasant(emotion)) return {"Feels good", {1, 0.85F, 0.2F}};
    return {"Feels bad", {0.35F, 0.6F, 1}};
}

/// Each by the colour of its first member.
void label_profiles(Sketch& sketch, const std::vector<Person>& people) {
    std::string_view last;
    for (const Person& person : people) {
        if (std::exchange(last, person.profile) != person.profile && !last.empty())
            sketch.label("Person: " + person.profile, person.colour, LegendEntry::Symbol::area);
    }
}

void sketch_person(Sketch& sketch, const Person& person, const PersonState& now, std::size_t number,
                   FigureDetail detail) {
    const double scale = sketch.pixels_per_metre(now.position);
    sketch_foot_shade(sketch, now.position, 2 * person.radius);
    std::vector<InkedPoint> corners;
    for (const Geom& part : figure_of(person, now, number, detail)) {
        sketch_body_part(sketch, part, corners);
    }
    if (!now.emotion || now.activity == Activity::fallen) return;
    const auto [meaning, colour, symbol] = legend_of(*now.emotion);
    sketch.label(meaning, colour);
    sketch.dot({now.position + Vec3(0, 0, person.height + 0.22), {colour}}, std::max(0.2 * scale, 5.0));
}

}  // namespace

Colour colour_of(Emotion emotion) {
    return legend_of(emotion).colour;
}

void sketch_people(Sketch& sketch, const Population& population, const PopulationState& now) {
    constexpr std::ptrdiff_t most_figures = 300;
    constexpr std::ptrdiff_t most_fine_figures = 40;
    constexpr double smallest_figure = 12;       // pixels
    constexpr double smallest_fine_figure = 50;  // pixels
    std::vector<std::pair<double, std::size_t>> by_scale;
    by_scale.reserve(now.people.size());
    for (std::size_t i = 0; i < now.people.size(); ++i) {
        if (now.people[i].position.allFinite() && now.people[i].activity != Activity::gone)
            by_scale.emplace_back(sketch.pixels_per_metre(now.people[i].position), i);
    }
    label_profiles(sketch, population.people);
    const auto first_marker = by_scale.begin() + std::min(most_figures, std::ssize(by_scale));
    std::ranges::nth_element(by_scale, first_marker, std::greater());
    const auto first_coarse = by_scale.begin() + std::min(most_fine_figures, std::ssize(by_scale));
    std::nth_element(by_scale.begin(), first_coarse, first_marker, std::greater());
    for (auto entry = by_scale.begin(); entry != by_scale.end(); ++entry) {
        const auto [scale, index] = *entry;
        const Person& person = population.people[index];
        if (entry < first_marker && scale * person.height >= smallest_figure) {
            const bool is_fine = entry < first_coarse && scale * person.height >= smallest_fine_figure;
            sketch_person(sketch, person, now.people[index], index,
                          is_fine ? FigureDetail::fine : FigureDetail::coarse);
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
