#include "apps/viewer/editing/avatar_tool.hpp"

#include <utility>

namespace simrob::host::viewer {

void AvatarTool::click(const Pointer& pointer, const ToolContext& site) {
    const std::optional<Vec3> floor = floor_under(pointer, site);
    if (!floor) return;
    goal_ = floor;
    participant_.walk(goal_);
}

/// A person sets out anew for each point that they are sent to, so the points are few and far ahead.
void AvatarTool::steer(const std::array<double, 2>& stick, const View& view, const ToolContext& site) {
    constexpr double longest = 12;      // m
    constexpr double to_set_out = 0.3;  // s
    const Vec3 push(stick[0], stick[1], 0);
    if (push.isZero()) {
        if (std::exchange(stretch_, std::nullopt)) participant_.walk(std::nullopt);
        return;
    }
    const Vec3 direction = rotation_from(view.heading) * push.normalized();
    const Snapshot& now = site.situation.now;
    const PersonState& person = now.population.people[person_];
    if (!stretch_ || direction.dot(stretch_->direction) < std::cos(15 * degree) ||
        (stretch_->end - person.position).dot(direction) < std::min(stretch_->length / 2, 1.0)) {
        send_along(direction, longest, site);
    } else if (person.activity == Activity::standing && now.time > stretch_->time + to_set_out) {
        send_along(direction, stretch_->length / 2, site);  // its end is where they may not go
    }
}

/// Only up to the first wall, or they would look for a way round it.
void AvatarTool::send_along(const Vec3& direction, double longest, const ToolContext& site) {
    constexpr double shortest = 0.7;  // m
    const Vec3& feet = site.situation.now.population.people[person_].position;
    if (!feet.allFinite()) return;
    const Vec3 shin = feet + Vec3(0, 0, 0.3);  // over any step that they can take
    const double free = longest * site.queries.free_fraction(shin, shin + longest * direction);
    const double length = std::max(free - 0.3, shortest);
    goal_.reset();
    stretch_ = {direction, feet + length * direction, length, site.situation.now.time};
    participant_.walk(stretch_->end);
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
