#include "apps/viewer/hazard_marks.hpp"

#include <cmath>

namespace simrob::host::viewer {
namespace {

constexpr Colour flame_colour{1, 0.37F, 0.05F};

/// From 0 to 1, and unlike that of the next cell.
double scatter(const Vec3& point, double salt) {
    const double mixed = 43758.5 * std::sin(12.9898 * point.x() + 78.233 * point.y() + salt);
    return mixed - std::floor(mixed);
}

void sketch_embers(Sketch& sketch, const Vec3& middle) {
    constexpr double half = hazard_cell / 2;
    const auto corner = [&](double east, double north) {
        const Vec3 point = middle + Vec3(east, north, 0.04);
        const auto glow = static_cast<float>(scatter(point, 0));
        return InkedPoint{point, {{0.45F + 0.55F * glow, 0.08F + 0.27F * glow, 0.04F}, 0.85}};
    };
    sketch.triangle(corner(-half, -half), corner(half, -half), corner(half, half));
    sketch.triangle(corner(-half, -half), corner(half, half), corner(-half, half));
}

/// A tongue that faces the eye: yellow at its foot, and red at its tip.
void sketch_flame(Sketch& sketch, const Vec3& middle, double time) {
    const Vec3 foot = middle + hazard_cell * Vec3(scatter(middle, 1) - 0.5, scatter(middle, 2) - 0.5, 0) / 2;
    const Vec3 side = 0.45 * hazard_cell * Vec3::UnitZ().cross(sketch.eye() - foot).normalized();
    const double phase = 7 * time + 2 * pi * scatter(middle, 3);
    const Vec3 up = (0.45 + 0.7 * scatter(middle, 4)) * (1 + 0.2 * std::sin(phase)) * Vec3::UnitZ();
    const InkedPoint base{foot, {{1, 0.95F, 0.45F}}};
    const InkedPoint left{foot + 0.3 * up - side, {flame_colour}};
    const InkedPoint right{foot + 0.3 * up + side, {flame_colour}};
    const InkedPoint core{foot + 0.3 * up, {{1, 0.85F, 0.25F}}};
    const InkedPoint tip{foot + up + 0.5 * std::sin(0.7 * phase) * side, {{0.85F, 0.13F, 0.03F}}};
    for (const InkedPoint& edge : {left, right}) {
        sketch.shaded_solid(base, edge, core);
        sketch.shaded_solid(core, edge, tip);
    }
}

}  // namespace

void sketch_hazard(Sketch& sketch, const PopulationState& now, double time) {
    constexpr std::size_t most_flames = 3000;
    if (now.hazard.empty()) return;
    sketch.label("Hazard", flame_colour, LegendEntry::Symbol::area);
    const double share_with_flame = static_cast<double>(most_flames) / static_cast<double>(now.hazard.size());
    for (const auto& [x, y, z] : now.hazard) {
        const Vec3 middle(x, y, z);
        sketch_embers(sketch, middle);
        if (scatter(middle, 5) < share_with_flame) sketch_flame(sketch, middle, time);
    }
}

}  // namespace simrob::host::viewer
