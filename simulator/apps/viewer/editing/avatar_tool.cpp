#include "apps/viewer/editing/avatar_tool.hpp"

#include <utility>

namespace simrob::host::viewer {

void AvatarTool::click(const Pointer& pointer, const ToolContext& site) {
    const std::optional<Vec3> floor = floor_under(pointer, site);
    if (!floor) return;
    goal_ = floor;
    participant_.walk(goal_);
}

void AvatarTool::steer(const std::array<double, 2>& stick, const View& view, const Snapshot& now) {
    constexpr double lead = 1;  // m; also as far as they go on if the connection is lost
    const Vec3 push(stick[0], stick[1], 0);
    const bool was_pushed = std::exchange(is_pushed_, !push.isZero());
    if (is_pushed_) {
        goal_.reset();
        const Vec3 direction = rotation_from(view.heading) * push.normalized();
        participant_.walk(Vec3(now.population.people[person_].position + lead * direction));
    } else if (was_pushed) {
        participant_.walk(std::nullopt);
    }
}

void AvatarTool::sketch(Sketch& sketch, const Snapshot& now) const {
    constexpr int sides = 24;
    constexpr double radius = 0.4;  // m
    const PersonState& person = now.population.people[person_];
    if (!person.position.allFinite()) return;
    const auto rim = [&](int side) {
        return InkedPoint{person.position + rotation_from(2 * pi * side / sides) * Vec3(radius, 0, 0), {picked_colour}};
    };
    for (int side = 0; side < sides; ++side) {
        sketch.line(rim(side), rim(side + 1), 2.5);
    }
    if (goal_ && person.activity != Activity::standing) sketch_handle(sketch, *goal_, picked_colour, 9);
}

}  // namespace simrob::host::viewer
