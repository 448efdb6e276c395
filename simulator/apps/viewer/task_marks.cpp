#include "apps/viewer/task_marks.hpp"

namespace simrob::host::viewer {

void sketch_targets(Sketch& sketch, const std::vector<Target>& targets) {
    constexpr Colour goal_colour{0.1F, 0.7F, 0.3F};
    constexpr int sides = 40;
    const Ink fill{goal_colour, 0.22};
    const Ink rim{goal_colour, 0.9};
    const Ink leg{goal_colour, 0.6};
    std::optional<Vec3> last;
    for (const Target& target : targets) {
        sketch.label(targets.size() > 1 ? "Route of the task" : "Goal", goal_colour, LegendEntry::Symbol::area);
        const double clearance = 0.02 * target.radius;  // from the floor
        const Vec3 centre(target.centre.x(), target.centre.y(), target.height + clearance);
        const auto on_rim = [&](int side) -> Vec3 {
            return centre + target.radius * rotation_from(2 * pi * side / sides).col(0);
        };
        for (int side = 0; side < sides; ++side) {
            sketch.triangle({centre, fill}, {on_rim(side), fill}, {on_rim(side + 1), fill});
            sketch.line({on_rim(side), rim}, {on_rim(side + 1), rim}, 2);
        }
        sketch.dot({centre, rim}, 9);
        if (last) sketch.line({*last, leg}, {centre, leg}, 2);
        last = centre;
    }
}

}  // namespace simrob::host::viewer
